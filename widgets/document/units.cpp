#include "widgets/document/units.h"

#include "core/model/track.h"

#include <QRegularExpression>

namespace chicane {
namespace {

constexpr double metres = 1 / unitsPerMetre;
constexpr double feet = metres / 0.3048;
constexpr double miles = feet / 5280;

/// The first three are in the order of Units. The others can only be typed.
std::vector<Measure> measuresOf(const QString& unit) {
    if (unit == "u") {
        return {{"m", metres}, {"ft", feet}, {"u", 1}, {"km", metres / 1000}, {"cm", metres * 100}, {"mi", miles}};
    }
    if (unit == "u/s") {
        return {{"km/h", 3.6 * metres}, {"mph", 3600 * miles}, {"u/s", 1},
                {"m/s", metres},        {"kmh", 3.6 * metres}, {"kph", 3.6 * metres}};
    }
    if (unit == "u/s²") {
        return {{"m/s²", metres}, {"ft/s²", feet}, {"u/s²", 1}, {"m/s2", metres}, {"ft/s2", feet}, {"u/s2", 1}};
    }
    return std::vector<Measure>(static_cast<std::size_t>(Units::Count), {unit});
}

QString rewording(Units units, const QRegularExpressionMatch& match) {
    const QString unit = match.captured("unit");
    Measure measure = measureOf(units, unit);
    const double size = std::abs(match.captured("last").toDouble()) * measure.perUnit;
    int decimals = unit == "u/s" || size >= 100 ? 0 : 1;
    if (unit == "u" && size >= (units == Units::Metric ? 1000 : 5280)) {
        measure = units == Units::Metric ? Measure{"km", metres / 1000} : Measure{"mi", miles};
        decimals = 3;
    }
    const auto number = [&](const char* name) {
        return QString::number(match.captured(name).toDouble() * measure.perUnit, 'f', decimals);
    };
    return (match.hasCaptured("first") ? number("first") + match.captured("to") : "") + number("last") + " " +
           measure.symbol;
}

} // namespace

Measure measureOf(Units units, const QString& unit) {
    return measuresOf(unit)[static_cast<std::size_t>(units)];
}

std::optional<double> parseQuantity(Units units, const QString& unit, const QString& text) {
    static const QRegularExpression quantity(R"(^\s*([-+]?(?:\d+[.,]?\d*|[.,]\d+))\s*(.*?)\s*$)");
    const QRegularExpressionMatch match = quantity.match(text);
    const QString symbol = match.captured(2).isEmpty() ? measureOf(units, unit).symbol : match.captured(2);
    for (const Measure& measure : measuresOf(unit)) {
        if (match.hasMatch() && measure.symbol.compare(symbol, Qt::CaseInsensitive) == 0) {
            return match.captured(1).replace(',', '.').toDouble() / measure.perUnit;
        }
    }
    return std::nullopt;
}

QString inUnits(Units units, const QString& text) {
    static const QRegularExpression quoteOrQuantity(
        R"(\x22[^\x22]*\x22|“[^”]*”|(?:(?<first>\d+(?:\.\d+)?)(?<to>–| to ))?(?<last>\d+(?:\.\d+)?) (?<unit>u/s²|u/s|u)(?![\w/-]))");
    QString turned;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : quoteOrQuantity.globalMatch(text)) {
        if (units != Units::Game && match.hasCaptured("unit")) {
            turned += text.mid(done, match.capturedStart() - done) + rewording(units, match);
            done = match.capturedEnd();
        }
    }
    return turned + text.mid(done);
}

QString lengthText(double length) {
    return QString("%1 u").arg(length, 0, 'f', 1);
}

} // namespace chicane
