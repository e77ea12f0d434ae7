#pragma once

namespace sconce::platform {

/// Makes output alike on every system: it is UTF-8, its lines end in "\n" alone, and a limit on the size of files is a
/// failed write, like a full disk. This changes the whole process, so only `main` calls it.
void prepareConsole();

}  // namespace sconce::platform
