#pragma once

#include "core/model/art/type_spec.h"

#include <QColor>
#include <QImage>

namespace chicane {

inline QColor qColourOf(const Colour& colour) {
    return {colour.red, colour.green, colour.blue};
}

/// A disc of the type's colour with its icon on it.
QImage pictureOfIcon(ObjectIcon icon, const QColor& colour, int pixels);

} // namespace chicane
