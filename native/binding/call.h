#pragma once

#include <napi.h>

#include <algorithm>
#include <initializer_list>
#include <utility>
#include <vector>

#include "binding/argument.h"
#include "simd/denormals.h"

namespace voxproof::binding {

// A new JavaScript value, and the memory behind it for a kernel to fill.
template <typename View>
struct Output {
  Napi::Value value;
  View view;
};

// One call from JavaScript. A routine reads all its arguments, makes its outputs, then does its work inside Run.
class Call {
 public:
  explicit Call(const Napi::CallbackInfo& info) : info_(info) {}

  Argument Arg(std::size_t index, const char* name) { return {info_[index], name, loans_}; }

  // Reading a later argument can run a getter that frees an earlier one, so borrowed memory is touched only in here.
  template <typename Work>
  auto Run(const Work& work) const {
    ExpectLoansIntact();
    const simd::FlushDenormals flush;
    return work();
  }

  // Outputs start as zeros.
  template <typename T>
  Output<Span<T>> NewArray(std::size_t length) const {
    const Loan loan = NewTypedArray(kArrayType<T>, length, sizeof(T));
    return {Napi::Value(info_.Env(), loan.array), {static_cast<T*>(loan.data), length}};
  }
  Output<MutableMatrix> NewMatrix(int rows, int cols) const;

  template <typename T>
  Napi::Value Copy(const std::vector<T>& values) const {
    const auto output = NewArray<T>(values.size());
    std::copy(values.begin(), values.end(), output.view.begin());
    return output.value;
  }
  Napi::Value Number(double number) const { return Napi::Number::New(info_.Env(), number); }
  Napi::Value Object(std::initializer_list<std::pair<const char*, Napi::Value>> fields) const;
  Napi::Value List(const std::vector<Napi::Value>& items) const;
  Napi::Env Env() const { return info_.Env(); }

 private:
  void ExpectLoansIntact() const;
  Loan NewTypedArray(napi_typedarray_type type, std::size_t length, std::size_t value_bytes) const;

  const Napi::CallbackInfo& info_;
  std::vector<Loan> loans_;
};

using Routine = Napi::Value (*)(Call&);

// Exports a routine, and turns whatever it throws into a JavaScript error with a `code`.
void Export(Napi::Object exports, const char* name, Routine routine);

}  // namespace voxproof::binding
