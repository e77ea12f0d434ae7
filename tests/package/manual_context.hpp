// What the manual's snippets take as given.
#include <cmath>
#include <cstdio>
#include <future>
#include <iostream>

#include <sconce/c_interop.hpp>
#include <sconce/sconce.hpp>
#include <sconce/vulkan_interop.hpp>

extern sconce::Scene scene;
extern sconce::Renderer renderer;
extern sconce::View view;
extern sconce::Camera camera;
extern sconce::Material material;
extern sconce::Instance instance;

extern VkInstance instanceHandle;
extern VkPhysicalDevice physicalDevice;
extern VkDevice device;
extern VkQueue queue;
extern uint32_t queueFamily;
extern VkPhysicalDeviceFeatures core;
extern VkPhysicalDeviceVulkan12Features vulkan12;
extern VkPhysicalDeviceVulkan13Features vulkan13;
extern VkImage swapchainImage, depthImage;
extern VkSemaphore imageAcquired;
extern std::vector<std::string> windowExtensions;
VkSurfaceKHR makeSurface(VkInstance instance);
std::vector<std::uint8_t> readBytes(const char* path);
void writeBytes(const char* path, const std::vector<std::uint8_t>& bytes);
void pushJob(std::function<void()> job);
extern sconce::Image videoFrame;

extern float seconds;
extern sconce::Animator animator;
extern sconce::Model hero;
extern sconce::Placement rogue;
extern sconce::MeshDesc ropeMesh;
extern std::vector<sconce::VertexWeights> ropeWeights;
extern std::vector<sconce::Transform> bodies;
void playSound(const std::string& name);
void hurt(std::uint64_t entity);
extern sconce::Material highlight;
extern sconce::Vec2 mouse;
extern sconce::Size pictureSize;
extern sconce::Vec3 muzzle, target, blast, head, velocity, sill;

extern sconce::Level level;
extern std::size_t room;
extern sconce::Box hallBox, cryptBox;
extern sconce::Node gate;
extern std::vector<sconce::Solid> walls;
void wakeEnemies(std::size_t room);
