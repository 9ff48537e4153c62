#pragma once

#include <napi.h>

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "core/span.h"

namespace voxproof::binding {

// No array may hold more values than this, so that kernels can index with int.
inline constexpr int kMaxValues = 1 << 30;

template <typename T>
inline constexpr napi_typedarray_type kArrayType = napi_float32_array;
template <>
inline constexpr napi_typedarray_type kArrayType<double> = napi_float64_array;
template <>
inline constexpr napi_typedarray_type kArrayType<std::int32_t> = napi_int32_array;
template <>
inline constexpr napi_typedarray_type kArrayType<std::uint8_t> = napi_uint8_array;

// A typed array's memory, as it was when a routine took a pointer to it.
struct Loan {
  napi_value array;
  napi_typedarray_type type;
  void* data;
  std::size_t length;

  static Loan Of(Napi::Value typed_array);
};

// A JavaScript value with the name that errors call it by. Each reader throws unless the value is what it asks for.
class Argument {
 public:
  Argument(Napi::Value value, std::string name, std::vector<Loan>& loans)
      : value_(value), name_(std::move(name)), loans_(&loans) {}

  bool IsGiven() const { return !value_.IsUndefined(); }
  Argument operator[](const char* field) const;
  std::vector<Argument> List() const;

  bool Boolean() const;
  double Number(double min, double max) const;
  int Integer(int min, int max) const;
  std::uint32_t Seed() const;
  // The position of this string among `choices`.
  int Choice(std::initializer_list<std::string_view> choices) const;

  // Any values. Shared memory can change at any time, so copy indices before checking and using them.
  template <typename T>
  Span<T> Array() const {
    const Loan loan = Borrow(kArrayType<T>);
    return {static_cast<T*>(loan.data), loan.length};
  }
  Span<const float> FiniteFloats() const;
  // { data, rows, cols }
  MutableMatrix Matrix() const;
  ConstMatrix FiniteMatrix() const;

  Error Invalid(const std::string& expected) const;
  Error Invalid(const std::string& expected, const std::string& received) const;
  // Throws unless actual == expected, as in "Expected 36 columns for frames but received 12".
  void ExpectCount(std::size_t actual, std::size_t expected, const char* unit) const;

 private:
  Loan Borrow(napi_typedarray_type type) const;
  void ExpectFinite(Span<const float> values) const;

  Napi::Value value_;
  std::string name_;
  std::vector<Loan>* loans_;
};

}  // namespace voxproof::binding
