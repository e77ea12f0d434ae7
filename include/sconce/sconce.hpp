#pragma once

// The whole public interface.

#include <sconce/error.hpp>
#include <sconce/level.hpp>
#include <sconce/renderer.hpp>
#include <sconce/scene.hpp>
