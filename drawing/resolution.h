#pragma once

#include <QImage>

namespace chicane {

/// An image takes the resolution of the screen, if there is one, and saving it would put that in the file.
inline QImage withFixedResolution(QImage image) {
    constexpr int dotsPerMetre = 3780;
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image;
}

} // namespace chicane
