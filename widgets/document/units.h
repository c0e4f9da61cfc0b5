#pragma once

#include "core/model/names.h"

#include <QString>

/// Everything is worked out, stored and worded in u and u/s. These turn it into what the designer reads and types.
namespace chicane {

enum class Units : std::uint8_t { Metric, Imperial, Game, Count };

constexpr Names<3> namesOf(Units /*kind*/) {
    return {"metric", "imperial", "game"};
}

/// A unit as it is shown.
struct Measure {
    QString symbol;
    double perUnit = 1; ///< How many of it make one u, or one u/s.
};

/// In place of "u", "u/s" or "u/s²". Any other unit stays itself.
Measure measureOf(Units units, const QString& unit);

/// From "12", which is in the unit that is shown, or from "12,5 ft" or "40 u". Nothing if it is not of that kind.
std::optional<double> parseQuantity(Units units, const QString& unit, const QString& text);

/// Turns each "30 u" or "40 to 60 u/s" in a sentence, except inside quotation marks, where names are.
QString inUnits(Units units, const QString& text);

/// "253.5 u", for inUnits.
QString lengthText(double length);

} // namespace chicane
