#pragma once

// The whole C++ interface, but for vulkan_interop.hpp and c_interop.hpp. These rules hold throughout.
//
// Units      Space is glTF's: right-handed, +Y up, metres and radians. Time is in seconds.
// Errors     A call that fails throws sconce::Error, and has changed nothing. A search that finds nothing gives an
//            empty handle or std::nullopt, but a name that must exist is an error that lists the valid ones.
// Ownership  Scene, Renderer, View, Presenter, Level, Solids and Overlay own what they stand for, and may go in any
//            order. One that has been moved from may be assigned to or destroyed; other use throws
//            Error(kStaleHandle). Handles own nothing.
// Threads    One at a time for a scene with its handles, renderers and views. Different scenes share nothing.
// Structs    They grow at their ends, so fill them by name: {.intensity = 50}.

#include <sconce/error.hpp>
#include <sconce/layers.hpp>
#include <sconce/level.hpp>
#include <sconce/renderer.hpp>
#include <sconce/scene.hpp>
