#include "model/adaptation.h"

#include "model/moments.h"
#include "model/overflow.h"

namespace voxproof::model {

void GmmStatistics(const Gmm& gmm, ConstMatrix frames, Span<float> counts, MutableMatrix sums) {
  Moments moments(Covariance::kDiagonal, gmm.means, frames);
  VisitPosteriors(*MakeDensities(gmm), frames, moments.Adder());
  for (int k = 0; k < sums.rows; ++k) {
    counts[k] = moments.count(k);
    for (int d = 0; d < sums.cols; ++d) sums.row(k)[d] = moments.first(k)[d] + moments.count(k) * gmm.means.row(k)[d];
  }
  ExpectNoOverflow(sums.values());
}

void MapMeans(ConstMatrix prior, Span<const float> counts, ConstMatrix sums, double relevance, MutableMatrix means) {
  for (int k = 0; k < prior.rows; ++k) {
    const double count = counts[k];
    const double step = count > 0 ? 1 / (count + relevance) : 0;
    for (int d = 0; d < prior.cols; ++d) {
      means.row(k)[d] = prior.row(k)[d] + step * (sums.row(k)[d] - count * prior.row(k)[d]);
    }
  }
  ExpectNoOverflow(means.values());
}

}  // namespace voxproof::model
