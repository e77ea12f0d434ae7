#include "gpu/bindings.hpp"

#include <stdexcept>

namespace sconce::gpu {

Binding::Binding(uint32_t at, const Buffer& resource)
    : number(at), range{resource.handle(), 0, resource.size()}, buffer(resource.objects_.operator->()) {}

Binding::Binding(uint32_t at, const Staged& resource)
    : number(at), range{resource.buffer, resource.offset, resource.size} {}

Binding::Binding(uint32_t at, const Image& resource, VkSampler with, uint32_t mip)
    : number(at), image(resource.objects_.operator->()), view(resource.view(mip)), sampler(with) {}

void Bindings::add(std::initializer_list<Part> parts) {
  for (const Part& part : parts) part.bundle_ != nullptr ? part.bind_(part.bundle_, *this) : add(part.binding_);
}

void Bindings::add(const Binding& binding) {
  const Binding* known = find(binding.number);
  if (known == nullptr) {
    bindings_.at(count_) = binding;
    places_[binding.number] = ++count_;
  } else if (known->view != binding.view || known->range.buffer != binding.range.buffer ||
             known->range.offset != binding.range.offset) {
    throw std::logic_error("binding " + std::to_string(binding.number) + " is given two resources");
  }
}

void Bindings::bindTo(Bindings& other) const {
  for (const Binding& binding : std::span(bindings_).first(count_)) other.add(binding);
  for (uint32_t i = 0; i < kSetCount; ++i) {
    if (sets_[i] != nullptr) other.add(i, *sets_[i]);
  }
}

}  // namespace sconce::gpu
