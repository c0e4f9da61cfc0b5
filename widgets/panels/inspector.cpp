#include "widgets/panels/inspector.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace chicane {
namespace {

/// Takes a point or a comma as the decimal mark in any locale, so "1,5" is never 15, and shows no needless zeros.
class NumberBox final : public QDoubleSpinBox {
public:
    NumberBox() {
        QLocale plain = QLocale::c();
        plain.setNumberOptions(QLocale::OmitGroupSeparator | QLocale::RejectGroupSeparator);
        setLocale(plain);
        setKeyboardTracking(false);
        setCorrectionMode(CorrectToNearestValue);
        setFocusPolicy(Qt::StrongFocus);
    }

protected:
    QValidator::State validate(QString& text, int& position) const override {
        return QDoubleSpinBox::validate(text.replace(',', '.'), position);
    }

    QString textFromValue(double value) const override { return QString::number(value, 'g', 10); }

    /// Scrolling the panel must not change whatever passes under the mouse.
    void wheelEvent(QWheelEvent* event) override {
        if (hasFocus()) {
            QDoubleSpinBox::wheelEvent(event);
        } else {
            event->ignore();
        }
    }
};

class ChoiceBox final : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

bool isSameRow(const Field& a, const Field& b) {
    return a.label == b.label && a.control.index() == b.control.index();
}

} // namespace

Inspector::Inspector(Document& document) : m_document(document) {
    setObjectName("inspector");
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&document, &Document::shownChanged, this, &Inspector::refresh);
    connect(&document, &Document::selectionChanged, this, &Inspector::refresh);
    refresh();
}

void Inspector::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Escape) {
        refresh();
        Q_EMIT typingDone();
    } else {
        QScrollArea::keyPressEvent(event);
    }
}

void Inspector::refresh() {
    Fields fields = fieldsOf(m_document.shown().track, m_document.selection());
    const bool sameRows = std::ranges::equal(fields, m_fields, isSameRow);
    m_fields = std::move(fields);
    if (!sameRows) {
        rebuild();
    }
    for (std::size_t row = 0; row < m_fields.size(); ++row) {
        showValue(row);
    }
}

void Inspector::rebuild() {
    m_controls.clear();
    // One of the old controls may be in the middle of sending the signal that led here.
    if (QWidget* old = takeWidget()) {
        old->deleteLater();
    }
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setVerticalSpacing(3);
    form->setContentsMargins(10, 6, 10, 6);
    for (std::size_t row = 0; row < m_fields.size(); ++row) {
        const Field& field = m_fields[row];
        QWidget* control = m_controls.emplace_back(makeControl(row));
        control->setObjectName(field.label);
        control->setAccessibleName(field.label);
        if (qobject_cast<QLabel*>(control) != nullptr || qobject_cast<QAbstractButton*>(control) != nullptr) {
            form->addRow(control);
        } else {
            form->addRow(field.label, control);
        }
    }
    setWidget(page);
}

template <typename Control, typename... Value>
void Inspector::submit(std::size_t row, const QWidget* source, const Value&... value) {
    if (row >= m_controls.size() || m_controls[row] != source) {
        return;
    }
    const Field field = m_fields[row];
    const QString name = sizeof...(value) == 0 ? field.label : "Change " + field.label;
    if (!m_document.apply(name, std::get<Control>(field.control).edit(value...))) {
        refresh();
    }
}

QWidget* Inspector::makeControl(std::size_t row) {
    const Field& field = m_fields[row];
    if (const auto* number = std::get_if<Field::Number>(&field.control)) {
        auto* box = new NumberBox;
        box->setDecimals(number->decimals);
        box->setRange(number->range.least, number->range.most);
        box->setSingleStep(number->range.most - number->range.least < 20 && number->decimals > 0 ? 0.1 : 1);
        box->setSuffix(number->unit.isEmpty() || number->unit == "°" ? number->unit : " " + number->unit);
        connect(box, &QDoubleSpinBox::valueChanged, this,
                [this, row, box](double value) { submit<Field::Number>(row, box, value); });
        return box;
    }
    if (std::holds_alternative<Field::Text>(field.control)) {
        auto* line = new QLineEdit;
        connect(line, &QLineEdit::editingFinished, this, [this, row, line] {
            if (line->isModified()) {
                submit<Field::Text>(row, line, line->text());
            }
        });
        return line;
    }
    if (const auto* choice = std::get_if<Field::Choice>(&field.control)) {
        auto* box = new ChoiceBox;
        box->addItems(choice->options);
        box->setFocusPolicy(Qt::TabFocus);
        connect(box, &QComboBox::activated, this,
                [this, row, box](int index) { submit<Field::Choice>(row, box, index); });
        return box;
    }
    if (std::holds_alternative<Field::Flag>(field.control)) {
        auto* box = new QCheckBox(field.label);
        box->setFocusPolicy(Qt::TabFocus);
        connect(box, &QCheckBox::clicked, this,
                [this, row, box](bool checked) { submit<Field::Flag>(row, box, checked); });
        return box;
    }
    if (std::holds_alternative<Field::Button>(field.control)) {
        auto* button = new QPushButton(field.label);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, this, [this, row, button] { submit<Field::Button>(row, button); });
        return button;
    }
    auto* heading = new QLabel(field.label);
    heading->setProperty("heading", true);
    return heading;
}

void Inspector::showValue(std::size_t row) {
    const auto& control = m_fields[row].control;
    QWidget* widget = m_controls[row];
    const QSignalBlocker quiet(widget);
    if (const auto* number = std::get_if<Field::Number>(&control)) {
        static_cast<QDoubleSpinBox*>(widget)->setValue(number->value);
    } else if (const auto* text = std::get_if<Field::Text>(&control)) {
        static_cast<QLineEdit*>(widget)->setText(text->value);
    } else if (const auto* choice = std::get_if<Field::Choice>(&control)) {
        static_cast<QComboBox*>(widget)->setCurrentIndex(choice->value);
    } else if (const auto* flag = std::get_if<Field::Flag>(&control)) {
        static_cast<QCheckBox*>(widget)->setChecked(flag->value);
    }
}

} // namespace chicane
