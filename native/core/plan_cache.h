#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <tuple>
#include <utility>
#include <vector>

namespace voxproof {

// Plan(settings...), built once a thread, so that calls stay stateless and still reuse their tables.
template <typename Plan, typename... Settings>
std::shared_ptr<const Plan> CachedPlan(const Settings&... settings) {
  constexpr std::size_t kCapacity = 16;
  using Entry = std::pair<std::tuple<Settings...>, std::shared_ptr<const Plan>>;
  thread_local std::vector<Entry> recent;

  auto found = std::find_if(recent.begin(), recent.end(),
                            [&](const Entry& entry) { return entry.first == std::tie(settings...); });
  if (found == recent.end()) {
    auto plan = std::make_shared<const Plan>(settings...);
    if (recent.size() == kCapacity) recent.pop_back();
    found = recent.emplace(recent.end(), std::tie(settings...), std::move(plan));
  }
  std::rotate(recent.begin(), found, found + 1);
  return recent.front().second;
}

}  // namespace voxproof
