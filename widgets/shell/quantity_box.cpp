#include "widgets/shell/quantity_box.h"

#include <QLineEdit>
#include <QWheelEvent>

namespace chicane {

QuantityBox::QuantityBox(QString unit, int decimals, Units units)
    : m_unit(std::move(unit)), m_decimals(decimals), m_units(units) {
    setKeyboardTracking(false);
    setFocusPolicy(Qt::StrongFocus);
    setUnits(units);
}

void QuantityBox::setUnits(Units units) {
    m_units = units;
    // Or 100 km/h would come back as 99.6.
    setDecimals(measureOf(Units::Metric, m_unit).perUnit == 1 ? m_decimals : std::max(m_decimals, 2));
}

std::optional<double> QuantityBox::typedIn(QString text) const {
    text = text.mid(text.startsWith(prefix()) ? prefix().size() : 0);
    text.chop(text.endsWith(suffix()) ? suffix().size() : 0);
    // What is shown is rounded, and must not change the value by being read back.
    return text == textFromValue(value()) ? value() : parseQuantity(m_units, m_unit, text);
}

QValidator::State QuantityBox::validate(QString& text, int& /*position*/) const {
    const std::optional<double> typed = typedIn(text);
    return typed && *typed >= minimum() && *typed <= maximum() ? QValidator::Acceptable : QValidator::Intermediate;
}

void QuantityBox::fixup(QString& text) const {
    if (const std::optional<double> typed = typedIn(text)) {
        text =
            prefix() + QString::number(std::clamp(*typed, minimum(), maximum()), 'f', decimals()) + m_unit + suffix();
    }
}

double QuantityBox::valueFromText(const QString& text) const {
    const double step = std::pow(10, decimals());
    return std::round(typedIn(text).value_or(value()) * step) / step;
}

QString QuantityBox::textFromValue(double value) const {
    const Measure measure = measureOf(m_units, m_unit);
    const double step = std::pow(10, measure.perUnit == 1 ? decimals() : (m_unit == "u" ? 2 : 1));
    const QString number =
        QString::number(std::round(value * measure.perUnit * step) / step + 0.0, 'f', QLocale::FloatingPointShortest);
    return number + (m_unit.isEmpty() || m_unit == "°" ? "" : " ") + measure.symbol;
}

void QuantityBox::wheelEvent(QWheelEvent* event) {
    // Scrolling a panel must not change whatever passes under the mouse.
    if (hasFocus()) {
        QDoubleSpinBox::wheelEvent(event);
    } else {
        event->ignore();
    }
}

} // namespace chicane
