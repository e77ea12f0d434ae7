#pragma once

#include "assets/model_data.hpp"

namespace sconce {

/// A skinned figure of 41 joints. Its clips "walk", "run" and "shoot" turn and move every joint, at 30 keys a second.
ModelData makeCharacter();

/// A square of 12 m rooms with 60 boxes and 16 lights in each. Its clip moves 64 boxes and 16 lights near the origin.
ModelData makeLevel(int roomsAlongASide);

}  // namespace sconce
