#pragma once

#include <napi.h>

namespace voxproof::binding {

void RegisterCpu(Napi::Object exports);
void RegisterDsp(Napi::Object exports);
void RegisterMemory(Napi::Object exports);
void RegisterModel(Napi::Object exports);
void RegisterVocoder(Napi::Object exports);

}  // namespace voxproof::binding
