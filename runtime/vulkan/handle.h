#pragma once

#include <vulkan/vulkan_core.h>

#include <utility>

namespace rparticle::runtime {

template <class Type>
class Handle {
public:
    using Destroy = void(VKAPI_PTR*)(VkDevice, Type, const VkAllocationCallbacks*);

    Handle() = default;
    Handle(Handle&& other) noexcept
        : device_(other.device_), destroy_(other.destroy_), handle_(std::exchange(other.handle_, Type{})) {}
    Handle& operator=(Handle&&) = delete;
    ~Handle() { reset(); }

    void reset() {
        if (handle_ != Type{}) destroy_(device_, std::exchange(handle_, Type{}), nullptr);
    }
    void adopt(VkDevice device, Destroy destroy, Type handle) {
        reset();
        device_ = device;
        destroy_ = destroy;
        handle_ = handle;
    }
    const Type& operator*() const { return handle_; }

private:
    VkDevice device_ = VK_NULL_HANDLE;
    Destroy destroy_ = nullptr;
    Type handle_{};
};

}  // namespace rparticle::runtime
