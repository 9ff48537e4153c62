#pragma once

#include <stdexcept>
#include <string>

namespace voxproof {

// Reaches JavaScript as a VoxproofError with the same code.
class Error : public std::runtime_error {
 public:
  Error(const char* code, const std::string& message) : std::runtime_error(message), code_(code) {}
  const char* code() const { return code_; }

 private:
  const char* code_;
};

inline Error InvalidArgument(const std::string& expected, const std::string& name, const std::string& received) {
  return {"INVALID_ARGUMENT", "Expected " + expected + " for " + name + " but received " + received};
}

inline Error LimitExceeded(const std::string& message) { return {"LIMIT_EXCEEDED", message}; }

inline Error NumericalFailure(const std::string& message) { return {"NUMERICAL_FAILURE", message}; }

}  // namespace voxproof
