# Writes OUTPUT, a table of the text of the files that SOURCES lists, by their paths below ROOT. Each is an array, since
# MSVC limits the length of a string literal.
set(arrays "")
set(entries "")
file(READ ${SOURCES} sources)
string(STRIP "${sources}" sources)
foreach(source IN LISTS sources)
  file(READ ${source} text)
  # In case the checkout has CRLF.
  string(REPLACE "\r" "" text "${text}")
  string(HEX "${text}" digits)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," items "${digits}")
  file(RELATIVE_PATH path ${ROOT} ${source})
  string(MAKE_C_IDENTIFIER ${path} name)
  string(APPEND arrays "constexpr char ${name}[] = {${items}};\n")
  string(APPEND entries "{\"${path}\", {${name}, sizeof(${name})}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"effects/glsl_compiler.hpp\"
namespace sconce {
${arrays}constexpr EmbeddedSource kSources[] = {
${entries}};
std::span<const EmbeddedSource> embeddedSources() { return kSources; }
}
")
