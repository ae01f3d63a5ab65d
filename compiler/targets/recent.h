#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

namespace rparticle {

/// A cache that can forget what has not been asked for in the longest time.
template <class Key, class Item>
class Recent {
public:
    std::shared_ptr<const Item> find(const Key& key) {
        const auto found = entries_.find(key);
        if (found == entries_.end()) return nullptr;
        found->second.used = ++uses_;
        return found->second.item;
    }

    void add(Key key, std::shared_ptr<const Item> item, size_t bytes) {
        entries_[std::move(key)] = {std::move(item), bytes, ++uses_};
    }

    /// Forgets all but about that many bytes of the items that nobody else holds.
    void trim(size_t spare_bytes) {
        std::vector<typename Entries::iterator> idle;
        for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
            if (entry->second.item.use_count() == 1) idle.push_back(entry);
        }
        std::ranges::sort(idle, std::greater(), [](const auto& entry) { return entry->second.used; });
        size_t kept = 0;
        for (const auto& entry : idle) {
            kept += entry->second.bytes;
            if (kept > spare_bytes) entries_.erase(entry);
        }
    }

    [[nodiscard]] size_t bytes() const {
        size_t sum = 0;
        for (const auto& [key, entry] : entries_) sum += entry.bytes;
        return sum;
    }

private:
    struct Entry {
        std::shared_ptr<const Item> item;
        size_t bytes = 0;
        uint64_t used = 0;
    };
    using Entries = std::map<Key, Entry>;

    Entries entries_;
    uint64_t uses_ = 0;
};

}  // namespace rparticle
