// Owning containers over the host's allocator. They report failure instead of throwing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <utility>

namespace rparticle::runtime {

/// A cache line, and the widest vector.
inline constexpr size_t memory_alignment = 64;

struct Allocator {
    void* (*allocate)(void* user, size_t size, size_t alignment) = [](void*, size_t size, size_t) {
        return ::operator new(size, std::align_val_t{memory_alignment}, std::nothrow);
    };
    void (*release)(void* user, void* memory) = [](void*, void* memory) {
        ::operator delete(memory, std::align_val_t{memory_alignment});
    };
    void* user = nullptr;
};

template <class T>
class Array {
public:
    Array() = default;
    Array(Array&& other) noexcept { swap(other); }
    Array& operator=(Array&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Array() {
        std::destroy_n(items_, size_);
        if (items_ != nullptr) allocator_->release(allocator_->user, static_cast<void*>(items_));
    }

    /// Grows to at least `size`. Old items are kept, and new ones are zero.
    [[nodiscard]] bool grow(const Allocator& allocator, size_t size) {
        if (size <= size_) return true;
        if (size > SIZE_MAX / sizeof(T)) return false;
        Array grown;
        grown.items_ = static_cast<T*>(allocator.allocate(allocator.user, size * sizeof(T), memory_alignment));
        if (grown.items_ == nullptr) return false;
        grown.allocator_ = &allocator;
        grown.size_ = size;
        std::uninitialized_move_n(items_, size_, grown.items_);
        std::uninitialized_value_construct_n(grown.items_ + size_, size - size_);
        swap(grown);
        return true;
    }

    [[nodiscard]] size_t size() const { return size_; }
    [[nodiscard]] T* data() const { return items_; }
    [[nodiscard]] T* begin() const { return items_; }
    [[nodiscard]] T* end() const { return items_ + size_; }
    T& operator[](size_t index) const { return items_[index]; }

private:
    void swap(Array& other) noexcept {
        std::swap(allocator_, other.allocator_);
        std::swap(items_, other.items_);
        std::swap(size_, other.size_);
    }

    const Allocator* allocator_ = nullptr;
    T* items_ = nullptr;
    size_t size_ = 0;
};

struct Release {
    const Allocator* allocator = nullptr;

    template <class T>
    void operator()(T* object) const {
        object->~T();
        allocator->release(allocator->user, object);
    }
};

template <class T>
using Owned = std::unique_ptr<T, Release>;

/// Null when memory has run out.
template <class T, class... Arguments>
Owned<T> make_owned(const Allocator& allocator, Arguments&&... arguments) {
    void* memory = allocator.allocate(allocator.user, sizeof(T), memory_alignment);
    return {memory == nullptr ? nullptr : new (memory) T(std::forward<Arguments>(arguments)...), Release{&allocator}};
}

}  // namespace rparticle::runtime
