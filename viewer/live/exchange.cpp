#include "live/exchange.h"

#include <utility>

namespace rparticle {

void Exchange::order(std::optional<BuildOrder> order) {
    const std::scoped_lock lock(mutex_);
    order_ = std::move(order);
    ordered_.notify_one();
}

std::optional<BuildOrder> Exchange::await_order(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    ordered_.wait(lock, stop, [&] { return order_.has_value(); });
    return stop.stop_requested() ? std::nullopt : std::exchange(order_, std::nullopt);
}

void Exchange::wish(const std::function<void(Wishes&)>& change) {
    const std::scoped_lock lock(mutex_);
    change(wishes_);
    has_wishes_ = true;
    wished_.notify_one();
}

Wishes Exchange::await_wishes(const std::stop_token& stop, Clock::time_point earliest,
                              std::optional<Clock::time_point> latest) {
    std::unique_lock lock(mutex_);
    wished_.wait_until(lock, stop, earliest, [] { return false; });
    const auto has_wishes = [&] { return has_wishes_; };
    latest ? wished_.wait_until(lock, stop, *latest, has_wishes) : wished_.wait(lock, stop, has_wishes);
    has_wishes_ = false;
    return wishes_;
}

void Exchange::tell(const std::function<void(News&)>& change) {
    std::unique_lock lock(mutex_);
    change(news_);
    if (std::exchange(has_news_, true)) return;
    lock.unlock();
    on_news_();
}

News Exchange::take_news() {
    const std::scoped_lock lock(mutex_);
    has_news_ = false;
    return std::exchange(news_, {});
}

void Exchange::deliver(link::Letter letter) {
    wish([&](Wishes&) { delivered_.push_back(std::move(letter)); });
}

std::vector<link::Letter> Exchange::take_delivered() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(delivered_, {});
}

void Exchange::post(const std::vector<link::Letter>& letters) {
    const std::scoped_lock lock(mutex_);
    posted_.insert(posted_.end(), letters.begin(), letters.end());
}

std::vector<link::Letter> Exchange::take_posted() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(posted_, {});
}

}  // namespace rparticle
