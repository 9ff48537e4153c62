#include "binding/call.h"

#include <exception>
#include <new>
#include <string>

namespace voxproof::binding {
namespace {

Napi::Error ToJavaScript(Napi::Env env, const Error& error) {
  Napi::Error converted = Napi::Error::New(env, error.what());
  converted.Set("code", error.code());
  return converted;
}

// Defined, not assigned: assignment could run a setter planted on Object.prototype.
void Define(Napi::Object object, const char* name, Napi::Value value) {
  object.DefineProperty(Napi::PropertyDescriptor::Value(name, value, napi_default_jsproperty));
}

// V8 ends the process when it cannot allocate. Asking first, for a large block, throws std::bad_alloc instead.
void ExpectMemoryFor(std::size_t bytes) {
  constexpr std::size_t kLargeBytes = 64 << 20;
  if (bytes > kLargeBytes) ::operator delete(::operator new(bytes));
}

}  // namespace

Output<MutableMatrix> Call::NewMatrix(int rows, int cols) const {
  const auto data = NewArray<float>(static_cast<std::size_t>(rows) * cols);
  return {Object({{"data", data.value}, {"rows", Number(rows)}, {"cols", Number(cols)}}),
          {data.view.data(), rows, cols}};
}

Napi::Value Call::Object(std::initializer_list<std::pair<const char*, Napi::Value>> fields) const {
  const Napi::Object object = Napi::Object::New(Env());
  for (const auto& [name, value] : fields) Define(object, name, value);
  return object;
}

Napi::Value Call::List(const std::vector<Napi::Value>& items) const {
  Napi::Array list = Napi::Array::New(Env(), items.size());
  for (std::uint32_t i = 0; i < items.size(); ++i) list.Set(i, items[i]);
  return list;
}

void Call::ExpectLoansIntact() const {
  for (const Loan& loan : loans_) {
    const Loan now = Loan::Of(Napi::Value(Env(), loan.array));
    if (now.data != loan.data || now.length != loan.length) {
      throw InvalidArgument("arrays that stay in place", "the call", "one that was detached or resized during it");
    }
  }
}

Loan Call::NewTypedArray(napi_typedarray_type type, std::size_t length, std::size_t value_bytes) const {
  if (length > kMaxValues) throw LimitExceeded("The result would hold over " + std::to_string(kMaxValues) + " values");
  ExpectMemoryFor(length * value_bytes);
  Napi::ArrayBuffer buffer = Napi::ArrayBuffer::New(Env(), length * value_bytes);
  Loan loan{nullptr, type, buffer.Data(), length};
  if (napi_create_typedarray(Env(), type, length, buffer, 0, &loan.array) != napi_ok) throw Napi::Error::New(Env());
  return loan;
}

void Export(Napi::Object exports, const char* name, Routine routine) {
  const auto guarded = [routine](const Napi::CallbackInfo& info) {
    try {
      Call call(info);
      return routine(call);
    } catch (const Napi::Error&) {
      throw;
    } catch (const Error& error) {
      throw ToJavaScript(info.Env(), error);
    } catch (const std::bad_alloc&) {
      throw ToJavaScript(info.Env(), LimitExceeded("There is not enough memory for this call"));
    } catch (const std::exception& error) {
      throw ToJavaScript(info.Env(), Error("INTERNAL", error.what()));
    }
  };
  exports.Set(name, Napi::Function::New(exports.Env(), guarded, name));
}

}  // namespace voxproof::binding
