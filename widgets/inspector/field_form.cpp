#include "widgets/inspector/field_form.h"

#include "widgets/document/wording.h"

#include <QApplication>
#include <QFormLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QScrollBar>
#include <QToolButton>

namespace chicane {
namespace {

bool isSameRow(const Field& a, const Field& b) {
    const auto optionsOf = [](const Field& field) {
        const auto* choice = std::get_if<Field::Choice>(&field.control);
        return choice == nullptr ? QStringList{} : choice->options;
    };
    const auto scaleOf = [](const Field& field) {
        const auto* number = std::get_if<Field::Number>(&field.control);
        return number == nullptr ? std::tuple(QString(), 0.0, 0.0, 0, Units::Game)
                                 : std::tuple(number->unit, number->range.least, number->range.most, number->decimals,
                                              number->shownIn);
    };
    return a.label == b.label && scaleOf(a) == scaleOf(b) && a.hasDefault == b.hasDefault &&
           optionsOf(a) == optionsOf(b) && a.control.index() == b.control.index() && a.isMixed == b.isMixed &&
           (a.hasDefault || !a.remove == !b.remove);
}

bool hasLabelBeside(const Field& field) {
    return field.remove || field.hasDefault || std::holds_alternative<Field::Swatch>(field.control) ||
           std::holds_alternative<Field::Number>(field.control) || std::holds_alternative<Field::Text>(field.control) ||
           std::holds_alternative<Field::Choice>(field.control) || std::holds_alternative<Field::Clock>(field.control);
}

QString stepNameOf(const Field& field) {
    if (std::holds_alternative<Field::NewProperty>(field.control)) {
        return "Add Property";
    }
    return std::holds_alternative<Field::Button>(field.control) ? field.label : "Change " + field.label;
}

QLabel* labelFor(const QString& text) {
    constexpr int widest = 105;
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(label->fontMetrics().elidedText(text, Qt::ElideRight, widest));
    label->setToolTip(label->text() == text ? "" : literalTip(text));
    return label;
}

} // namespace

FieldForm::FieldForm(Document& document, std::function<Fields()> source)
    : m_document(document), m_source(std::move(source)) {
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void FieldForm::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Escape) {
        refresh();
        Q_EMIT typingDone();
    } else {
        QScrollArea::keyPressEvent(event);
    }
}

void FieldForm::refresh() {
    Fields fields = m_source();
    for (Field& field : fields) {
        if (auto* number = std::get_if<Field::Number>(&field.control)) {
            number->shownIn = m_document.units();
        } else if (auto* note = std::get_if<Field::Note>(&field.control)) {
            note->text = m_document.inUnits(note->text);
        }
    }
    const bool sameRows = std::ranges::equal(fields, m_fields, isSameRow);
    m_fields = std::move(fields);
    if (!sameRows) {
        rebuild();
    }
    for (std::size_t row = 0; row < m_fields.size(); ++row) {
        if (m_controls[row].show) {
            const QSignalBlocker quiet(m_controls[row].widget);
            m_controls[row].show(m_fields[row]);
        }
        if (m_resets[row] != nullptr) {
            m_resets[row]->setEnabled(m_fields[row].remove != nullptr);
        }
    }
}

Submit FieldForm::submitterFor(std::size_t row, const QString& stepName) {
    const auto preview = [this, row, generation = m_generation](const Submit::Edit& edit) {
        const Result<Change> change =
            edit && generation == m_generation ? Result<Change>(edit(m_fields[row], m_document.track())) : cancelled();
        change ? m_document.preview(change->track, std::nullopt) : m_document.endPreview();
    };
    const auto apply = [this, row, stepName, generation = m_generation](const Submit::Edit& edit) {
        if (generation != m_generation) {
            return;
        }
        const Fields before = m_fields;
        const auto hasKeyboard = [](const FieldControl& control) {
            return control.widget->isAncestorOf(QApplication::focusWidget());
        };
        const auto typedInNext =
            static_cast<std::size_t>(std::ranges::find_if(m_controls, hasKeyboard) - m_controls.begin());
        if (!m_document.applyChange(stepName, edit(before[row], m_document.track()))) {
            refresh();
        } else if (std::holds_alternative<Field::NewProperty>(before[row].control)) {
            focusNewRow(before);
        } else if (generation != m_generation && typedInNext != row && typedInNext < before.size() &&
                   before.size() == m_fields.size()) {
            // Tab had moved on to a field that has just been replaced.
            m_controls[typedInNext].widget->setFocus(Qt::TabFocusReason);
        }
    };
    return {apply, preview};
}

void FieldForm::focusNewRow(const Fields& before) {
    const auto added = std::ranges::mismatch(m_fields, before, isSameRow).in1;
    if (added != m_fields.end()) {
        QWidget* control = m_controls[added - m_fields.begin()].widget;
        control->setFocus(Qt::TabFocusReason);
        ensureWidgetVisible(control);
    }
}

void FieldForm::addRow(QFormLayout& form, std::size_t row) {
    const Field& field = m_fields[row];
    QWidget* control = m_controls.emplace_back(controlFor(field, submitterFor(row, stepNameOf(field)))).widget;
    control->setObjectName(field.label);
    control->setAccessibleName(field.label);
    if (!hasLabelBeside(field)) {
        form.addRow(control);
        return;
    }
    auto* beside = new QHBoxLayout;
    beside->setSpacing(3);
    beside->addWidget(control, 1);
    if (field.remove || field.hasDefault) {
        auto* remove = new QToolButton;
        m_resets[row] = field.hasDefault ? remove : nullptr;
        remove->setObjectName((field.hasDefault ? "Reset " : "Remove ") + field.label);
        remove->setText("×");
        remove->setToolTip(field.hasDefault ? "Go back to the type's default" : "Remove this property");
        remove->setFocusPolicy(Qt::NoFocus);
        connect(remove, &QToolButton::clicked, this,
                [submit = submitterFor(row, field.hasDefault ? "Reset " + field.label : "Remove Property")] {
                    submit([](const Field& now, const Track& track) { return now.remove(track); });
                });
        beside->addWidget(remove);
    }
    form.addRow(labelFor(field.label), beside);
}

void FieldForm::rebuild() {
    ++m_generation;
    m_controls.clear();
    m_resets.assign(m_fields.size(), nullptr);
    const bool hadKeyboard = isAncestorOf(QApplication::focusWidget());
    const int scrolled = verticalScrollBar()->value();
    // One of the old controls may be in the middle of sending the signal that led here.
    if (QWidget* old = widget()) {
        if (hadKeyboard) {
            Q_EMIT typingDone();
        }
        takeWidget();
        old->deleteLater();
    }
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setVerticalSpacing(3);
    form->setContentsMargins(10, 6, 10, 6);
    for (std::size_t row = 0; row < m_fields.size(); ++row) {
        addRow(*form, row);
    }
    setWidget(page);
    verticalScrollBar()->setValue(hadKeyboard || underMouse() ? scrolled : 0);
}

} // namespace chicane
