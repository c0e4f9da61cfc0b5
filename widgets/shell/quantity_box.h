#pragma once

#include "widgets/document/units.h"

#include <QDoubleSpinBox>

namespace chicane {

/// Holds a number in the model's unit, shows it in the designer's, and takes it typed in any. A point and a comma are
/// both the decimal mark in every locale, so "1,5" is never 15.
class QuantityBox final : public QDoubleSpinBox {
public:
    /// The unit may be empty. The decimals are those of the model's.
    QuantityBox(QString unit, int decimals, Units units);

    void setUnits(Units units);

protected:
    QValidator::State validate(QString& text, int& position) const override;
    void fixup(QString& text) const override;
    double valueFromText(const QString& text) const override;
    QString textFromValue(double value) const override;
    void wheelEvent(QWheelEvent* event) override;

private:
    std::optional<double> typedIn(QString text) const;

    QString m_unit;
    int m_decimals;
    Units m_units;
};

} // namespace chicane
