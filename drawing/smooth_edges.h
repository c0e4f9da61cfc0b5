#pragma once

#include <QImage>

namespace chicane {

/// Morphological anti-aliasing: it blends each stair of a jagged edge along its length. It costs a software renderer
/// far less than more samples would. The image has four bytes to a pixel, of which green is the second.
void smoothEdges(QImage& image);

} // namespace chicane
