#include "model/path_matches.h"

#include <algorithm>
#include <cmath>

#include "model/overflow.h"
#include "model/row_product.h"

namespace voxproof::model {

void BestAlongPath(ConstMatrix first, ConstMatrix second, const WarpingPath& path, int reach, Span<float> best_of_first,
                   Span<float> best_of_second) {
  std::fill(best_of_first.begin(), best_of_first.end(), -INFINITY);
  std::fill(best_of_second.begin(), best_of_second.end(), -INFINITY);
  for (std::size_t step = 0; step < path.first.size(); ++step) {
    const int row = path.first[step];
    const int last = path.second[step] + reach;
    // A further step in the same row widens its corridor by one cell.
    const bool is_new_row = step == 0 || path.first[step - 1] != row;
    for (int col = is_new_row ? std::max(last - 2 * reach, 0) : last; col <= std::min(last, second.rows - 1); ++col) {
      const float product = RowProduct(first.row(row), second.row(col), first.cols);
      best_of_first[row] = std::max(best_of_first[row], product);
      best_of_second[col] = std::max(best_of_second[col], product);
    }
  }
  ExpectNoOverflow(best_of_first);
  ExpectNoOverflow(best_of_second);
}

double MeanAlongPath(ConstMatrix first, ConstMatrix second, const WarpingPath& path) {
  float sum = 0;
  for (std::size_t step = 0; step < path.first.size(); ++step) {
    sum += RowProduct(first.row(path.first[step]), second.row(path.second[step]), first.cols);
  }
  ExpectNoOverflow(sum);
  return sum / static_cast<double>(path.first.size());
}

}  // namespace voxproof::model
