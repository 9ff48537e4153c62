# One addon for each instruction set, from the same sources. Separate files keep the linker from ever handing an
# AVX-512 copy of an inline function to an older CPU. The binding is compiled once and linked into each.
{
  'variables': {
    'kernel_sources': ['native/module.cc', 'native/old_linux.cc', '<!@(node scripts/native-sources.js simd dsp model vocoder)'],
    'common_flags': ['-std=c++17', '-O3', '-fvisibility=hidden', '-fno-math-errno', '-fno-trapping-math', '-ffp-contract=fast'],
    'avx2_flags': ['-mavx2', '-mfma'],
    'avx512_flags': ['-mavx2', '-mfma', '-mavx512f', '-mavx512dq', '-mavx512bw', '-mavx512vl'],
  },
  'target_defaults': {
    'include_dirs': ['native', '<!(node -p "require(\'node-addon-api\').include_dir")'],
    'defines': ['NAPI_VERSION=8', 'NAPI_CPP_EXCEPTIONS', 'NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS'],
    'cflags!': ['-fno-omit-frame-pointer'],
    'cflags_cc!': ['-fno-exceptions', '-std=gnu++17', '-std=gnu++20'],
    'cflags_cc': ['<@(common_flags)', '-fPIC'],
    'xcode_settings': {
      'GCC_ENABLE_CPP_EXCEPTIONS': 'YES',
      'MACOSX_DEPLOYMENT_TARGET': '11.0',
      'OTHER_CPLUSPLUSFLAGS': ['<@(common_flags)'],
    },
    'conditions': [
      ['OS=="linux"', {'ldflags': ['-Wl,--version-script=../native/exports.map']}],
      ['OS=="win"', {
        # The kernels use vector extensions that MSVC lacks. Outside a condition, node-gyp's own choice would win.
        'msbuild_toolset': 'ClangCL',
        # Node turns the standard library's exceptions off, which would make a failed allocation end the process.
        'defines!': ['_HAS_EXCEPTIONS=0'],
        'msvs_settings': {
          'VCCLCompilerTool': {
            'ExceptionHandling': 1,
            'AdditionalOptions': ['/clang:-O3', '/clang:-fno-math-errno', '/clang:-ffp-contract=fast'],
          },
        },
      }],
    ],
  },
  'targets': [
    {
      'target_name': 'voxproof_binding',
      'type': 'static_library',
      'sources': ['<!@(node scripts/native-sources.js binding)'],
    },
    {
      'target_name': 'voxproof_baseline',
      'dependencies': ['voxproof_binding'],
      'defines': ['VOXPROOF_KERNEL'],
      'sources': ['<@(kernel_sources)'],
    },
  ],
  'conditions': [
    ['target_arch=="x64"', {
      'targets': [
        {
          'target_name': 'voxproof_avx2',
          'dependencies': ['voxproof_binding'],
          'defines': ['VOXPROOF_KERNEL'],
          'sources': ['<@(kernel_sources)'],
          'cflags_cc': ['<@(avx2_flags)'],
          'xcode_settings': {'OTHER_CPLUSPLUSFLAGS': ['<@(avx2_flags)']},
          'msvs_settings': {'VCCLCompilerTool': {'AdditionalOptions': ['<@(avx2_flags)']}},
        },
        {
          'target_name': 'voxproof_avx512',
          'dependencies': ['voxproof_binding'],
          'defines': ['VOXPROOF_KERNEL'],
          'sources': ['<@(kernel_sources)'],
          'cflags_cc': ['<@(avx512_flags)'],
          'xcode_settings': {'OTHER_CPLUSPLUSFLAGS': ['<@(avx512_flags)']},
          'msvs_settings': {'VCCLCompilerTool': {'AdditionalOptions': ['<@(avx512_flags)']}},
        },
      ],
    }],
  ],
}
