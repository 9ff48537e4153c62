#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

namespace voxproof {

// A borrowed run of values, as C++20's std::span.
template <typename T>
class Span {
 public:
  Span() = default;
  Span(T* data, std::size_t size) : data_(data), size_(size) {}
  template <typename Container,
            typename = std::enable_if_t<std::is_convertible_v<decltype(std::declval<Container&>().data()), T*>>>
  Span(Container& values) : Span(values.data(), values.size()) {}
  template <typename U, typename = std::enable_if_t<std::is_convertible_v<U*, T*>>>
  Span(const Span<U>& other) : Span(other.data(), other.size()) {}

  T* data() const { return data_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  T& operator[](std::size_t index) const { return data_[index]; }
  Span subspan(std::size_t offset, std::size_t count) const { return {data_ + offset, count}; }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

// A borrowed row-major matrix: a frame a row. The binding keeps rows * cols within int.
template <typename T>
struct MatrixSpan {
  T* data = nullptr;
  int rows = 0;
  int cols = 0;

  T* row(int index) const { return data + static_cast<std::ptrdiff_t>(index) * cols; }
  Span<T> values() const { return {data, static_cast<std::size_t>(rows) * cols}; }
  MatrixSpan slice(int first_row, int row_count) const { return {row(first_row), row_count, cols}; }
  operator MatrixSpan<const T>() const { return {data, rows, cols}; }
};

using ConstMatrix = MatrixSpan<const float>;
using MutableMatrix = MatrixSpan<float>;

}  // namespace voxproof
