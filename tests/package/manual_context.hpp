// What the manual's snippets take as given.
#include <cstdio>
#include <iostream>

#include <sconce/sconce.hpp>
#include <sconce/vulkan_interop.hpp>

extern sconce::Scene scene;
extern sconce::Renderer renderer;
extern sconce::View view;
extern sconce::Camera camera;
extern sconce::Material material;
extern sconce::Instance instance;
