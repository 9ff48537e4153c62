#include "binding/argument.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "simd/finite.h"

namespace voxproof::binding {
namespace {

constexpr std::uint32_t kMaxListLength = 1U << 22;

std::string Format(double number) {
  char text[32];
  std::snprintf(text, sizeof text, "%.10g", number);
  return text;
}

const char* ArrayName(napi_typedarray_type type) {
  switch (type) {
    case napi_float32_array:
      return "a Float32Array";
    case napi_float64_array:
      return "a Float64Array";
    case napi_int32_array:
      return "an Int32Array";
    case napi_uint8_array:
      return "a Uint8Array";
    default:
      return "another kind of typed array";
  }
}

std::string Describe(Napi::Value value) {
  if (value.IsString()) return "'" + value.As<Napi::String>().Utf8Value().substr(0, 60) + "'";
  if (value.IsTypedArray()) return ArrayName(Loan::Of(value).type);
  if (value.IsArray()) return "an array";
  if (value.IsFunction()) return "a function";
  if (value.IsObject() || value.IsExternal()) return "an object";
  return value.IsSymbol() ? "a symbol" : value.ToString().Utf8Value();
}

}  // namespace

Loan Loan::Of(Napi::Value typed_array) {
  Loan loan{typed_array, napi_uint8_array, nullptr, 0};
  if (napi_get_typedarray_info(typed_array.Env(), typed_array, &loan.type, &loan.length, &loan.data, nullptr,
                               nullptr) != napi_ok) {
    throw Napi::Error::New(typed_array.Env());
  }
  return loan;
}

Argument Argument::operator[](const char* field) const {
  if (!value_.IsObject()) throw Invalid("an object");
  return {value_.As<Napi::Object>().Get(field), name_ + "." + field, *loans_};
}

std::vector<Argument> Argument::List() const {
  if (!value_.IsArray()) throw Invalid("an array");
  const auto array = value_.As<Napi::Array>();
  const std::uint32_t length = array.Length();
  if (length > kMaxListLength) throw LimitExceeded(name_ + " has over " + Format(kMaxListLength) + " items");
  std::vector<Argument> items;
  items.reserve(length);
  for (std::uint32_t i = 0; i < length; ++i) {
    items.emplace_back(array.Get(i), name_ + "[" + std::to_string(i) + "]", *loans_);
  }
  return items;
}

bool Argument::Boolean() const {
  if (!value_.IsBoolean()) throw Invalid("true or false");
  return value_.As<Napi::Boolean>();
}

double Argument::Number(double min, double max) const {
  const double number = value_.IsNumber() ? value_.As<Napi::Number>().DoubleValue() : NAN;
  if (!(number >= min && number <= max)) throw Invalid("a number from " + Format(min) + " to " + Format(max));
  return number;
}

int Argument::Integer(int min, int max) const {
  const double number = value_.IsNumber() ? value_.As<Napi::Number>().DoubleValue() : NAN;
  if (!(number >= min && number <= max) || number != std::floor(number)) {
    throw Invalid("an integer from " + Format(min) + " to " + Format(max));
  }
  return static_cast<int>(number);
}

std::uint32_t Argument::Seed() const { return static_cast<std::uint32_t>(Number(0, UINT32_MAX)); }

int Argument::Choice(std::initializer_list<std::string_view> choices) const {
  if (value_.IsString()) {
    const auto* found = std::find(choices.begin(), choices.end(), value_.As<Napi::String>().Utf8Value());
    if (found != choices.end()) return static_cast<int>(found - choices.begin());
  }
  std::string listed;
  for (const auto choice : choices) listed.append(listed.empty() ? "one of '" : ", '").append(choice).append("'");
  throw Invalid(listed);
}

Span<const float> Argument::FiniteFloats() const {
  const Span<const float> values = Array<float>();
  ExpectFinite(values);
  return values;
}

MutableMatrix Argument::Matrix() const {
  const int rows = (*this)["rows"].Integer(0, kMaxValues);
  const int cols = (*this)["cols"].Integer(1, kMaxValues);
  const Argument data = (*this)["data"];
  const Span<float> values = data.Array<float>();
  data.ExpectCount(values.size(), static_cast<std::size_t>(rows) * cols, "values (rows times cols)");
  return {values.data(), rows, cols};
}

ConstMatrix Argument::FiniteMatrix() const {
  const ConstMatrix matrix = Matrix();
  ExpectFinite(matrix.values());
  return matrix;
}

Error Argument::Invalid(const std::string& expected) const { return Invalid(expected, Describe(value_)); }

Error Argument::Invalid(const std::string& expected, const std::string& received) const {
  return InvalidArgument(expected, name_, received);
}

void Argument::ExpectCount(std::size_t actual, std::size_t expected, const char* unit) const {
  if (actual != expected) throw Invalid(std::to_string(expected) + " " + unit, std::to_string(actual));
}

Loan Argument::Borrow(napi_typedarray_type type) const {
  if (!value_.IsTypedArray()) throw Invalid(ArrayName(type));
  const Loan loan = Loan::Of(value_);
  if (loan.type != type) throw Invalid(ArrayName(type));
  if (loan.length > kMaxValues) throw LimitExceeded(name_ + " has over " + Format(kMaxValues) + " values");
  loans_->push_back(loan);
  return loan;
}

void Argument::ExpectFinite(Span<const float> values) const {
  if (!simd::AllFinite(values)) throw Invalid("finite values", "NaN or an infinity");
}

}  // namespace voxproof::binding
