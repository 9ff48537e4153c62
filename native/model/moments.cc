#include "model/moments.h"

#include <cmath>

namespace voxproof::model {
namespace {

// So many deviations stay in the first-level cache while their products are summed.
constexpr int kBatch = 128;

VOXPROOF_INLINE void AddTo(double* totals, Vec values) {
  using Doubles = double __attribute__((vector_size(kLanes * sizeof(double)), aligned(sizeof(double)), may_alias));
  *reinterpret_cast<Doubles*>(totals) += __builtin_convertvector(values, Doubles);
}

VOXPROOF_INLINE void AddTo(double* totals, Block values) {
  AddTo(totals, values.low);
  AddTo(totals + kLanes, values.high);
}

}  // namespace

Moments::Moments(Covariance kind, ConstMatrix centres, ConstMatrix frames)
    : kind_(kind),
      centres_(centres),
      frames_(frames),
      stride_(BlocksFor(frames.cols) * kBlockSize),
      second_rows_(kind == Covariance::kFull ? frames.cols : 1),
      counts_(centres.rows),
      first_(centres.rows * stride_),
      second_(first_.size() * second_rows_),
      deviations_(kind == Covariance::kFull ? kBatch * BlocksFor(frames.cols) : 0) {}

void Moments::Add(const Members& members) {
  Vec shares{};
  for (int v = 0; v < simd::VectorsFor(members.count); ++v) shares += LoadVector(members.shares, members.count, v);
  counts_[members.gaussian] += simd::SumOfLanes(shares);

  if (kind_ == Covariance::kDiagonal) return AddSquares(members);
  for (int first = 0; first < members.count; first += kBatch) {
    AddProducts(
        {members.gaussian, std::min(kBatch, members.count - first), members.rows + first, members.shares + first});
  }
}

void Moments::AddSquares(const Members& members) {
  const int size = frames_.cols;
  const auto add_columns = [&](int vector, auto width) VOXPROOF_INLINE_LAMBDA {
    constexpr int kWidth = decltype(width)::value;
    Vec centre[kWidth];
    Vec sums[kWidth] = {};
    Vec squares[kWidth] = {};
    VOXPROOF_UNROLL
    for (int v = 0; v < kWidth; ++v) centre[v] = LoadVector(centres_.row(members.gaussian), size, vector + v);
    const int last_lanes = LanesUsed(size, vector + kWidth - 1);
    for (int n = 0; n < members.count; ++n) {
      const float* frame = frames_.row(members.rows[n]) + vector * kLanes;
      VOXPROOF_UNROLL
      for (int v = 0; v < kWidth; ++v) {
        const float* values = frame + v * kLanes;
        const Vec deviation = (v + 1 < kWidth ? simd::Load(values) : simd::LoadFirst(values, last_lanes)) - centre[v];
        const Vec weighted = deviation * members.shares[n];
        sums[v] += weighted;
        squares[v] += weighted * deviation;
      }
    }
    VOXPROOF_UNROLL
    for (int v = 0; v < kWidth; ++v) {
      const int position = members.gaussian * stride_ + (vector + v) * kLanes;
      AddTo(&first_[position], sums[v]);
      AddTo(&second_[position], squares[v]);
    }
  };
  ForEachTile<simd::kRegisters / 4 - 1>(0, simd::VectorsFor(size), add_columns);
}

void Moments::AddProducts(const Members& members) {
  const int size = frames_.cols;
  const int blocks = BlocksFor(size);
  Block* deviations = deviations_.data();  // Each times the root of its share.
  for (int block = 0; block < blocks; ++block) {
    const Block centre = LoadBlock(centres_.row(members.gaussian), size, block);
    Block sum{};
    for (int n = 0; n < members.count; ++n) {
      const Block deviation = LoadBlock(frames_.row(members.rows[n]), size, block) - centre;
      sum = sum + deviation * members.shares[n];
      deviations[n * blocks + block] = deviation * std::sqrt(members.shares[n]);
    }
    AddTo(&first_[members.gaussian * stride_ + block * kBlockSize], sum);
  }

  const ConstMatrix values{reinterpret_cast<const float*>(deviations), members.count, stride_};
  for (int block = 0; block < blocks; ++block) {
    double* totals = &second_[members.gaussian * size * stride_ + block * kBlockSize];
    SumTerms(
        block * kBlockSize, size, members.count,
        [&](int row, int n) { return deviations[n * blocks + block] * values.row(n)[row]; },
        [&](int row, Block sum) { AddTo(totals + row * stride_, sum); });
  }
}

}  // namespace voxproof::model
