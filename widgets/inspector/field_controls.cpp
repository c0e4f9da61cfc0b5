#include "widgets/inspector/field_controls.h"

#include "widgets/document/wording.h"

#include "widgets/shell/picture_label.h"
#include "widgets/shell/quantity_box.h"
#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QTime>
#include <QToolButton>
#include <QWheelEvent>

namespace chicane {
namespace {

constexpr const char* mixedText = "mixed";

class ChoiceBox final : public QComboBox {
public:
    explicit ChoiceBox(const QStringList& options) {
        setPlaceholderText(mixedText);
        addItems(options);
        setCurrentIndex(0);
        setFocusPolicy(Qt::TabFocus);
        // A designer's own labels may be of any length.
        setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
        setMinimumContentsLength(6);
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

template <typename Control, typename... Value>
void submitValue(const Submit& submit, const Value&... value) {
    submit(
        [&](const Field& field, const Track& track) { return std::get<Control>(field.control).edit(track, value...); });
}

QLineEdit* lineEdit(const std::function<void(const QString&)>& entered) {
    auto* line = new QLineEdit;
    QObject::connect(line, &QLineEdit::editingFinished, line, [line, entered] {
        if (line->isModified()) {
            line->setModified(false);
            entered(line->text());
        }
    });
    return line;
}

/// A spin box always has a value, so it cannot tell being left alone from being given the one that it shows.
FieldControl mixedNumberControl(const Field::Number& number, const Submit& submit) {
    QLineEdit* line = lineEdit([submit, unit = number.unit, units = number.shownIn](const QString& text) {
        if (const std::optional<double> value = parseQuantity(units, unit, text)) {
            submitValue<Field::Number>(submit, *value);
        } else if (!text.trimmed().isEmpty()) {
            submit([&](const Field&, const Track&) -> Result<Change> {
                return fail("\"{}\" is not a number", text.toStdString());
            });
        }
    });
    line->setPlaceholderText(number.unit.isEmpty()
                                 ? mixedText
                                 : QString("%1 (%2)").arg(mixedText, measureOf(number.shownIn, number.unit).symbol));
    return {line, [line](const Field&) { line->clear(); }};
}

FieldControl controlOf(const Field& field, const Field::Number& number, const Submit& submit) {
    if (field.isMixed) {
        return mixedNumberControl(number, submit);
    }
    auto* box = new QuantityBox(number.unit, number.decimals, number.shownIn);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    box->setRange(number.range.least, number.range.most);
    box->setSingleStep(number.range.most - number.range.least < 20 && number.decimals > 0 ? 0.1 : 1);
    QObject::connect(box, &QDoubleSpinBox::valueChanged, box,
                     [submit](double value) { submitValue<Field::Number>(submit, value); });
    return {box, [box](const Field& now) { box->setValue(std::get<Field::Number>(now.control).value); }};
}

FieldControl controlOf(const Field& /*field*/, const Field::Clock& /*clock*/, const Submit& submit) {
    constexpr int stepsPerHour = 4;
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("hour");
    slider->setRange(0, 24 * stepsPerHour);
    slider->setPageStep(stepsPerHour);
    slider->setTracking(false);
    slider->setFocusPolicy(Qt::TabFocus);
    auto* label = new QLabel;
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(0, 3, 0, 3);
    layout->addWidget(slider, 1);
    layout->addWidget(label);
    row->setFocusProxy(slider);
    const auto showTime = [label](int step) {
        label->setText(QTime(0, 0).addSecs(step * 3600 / stepsPerHour).toString("HH:mm"));
    };
    const auto setTo = [](int step) {
        return [step](const Field& field, const Track& track) {
            return std::get<Field::Clock>(field.control).edit(track, 1.0 * step / stepsPerHour);
        };
    };
    QObject::connect(slider, &QSlider::sliderMoved, row, [=](int step) {
        showTime(step);
        submit.preview(setTo(step));
    });
    QObject::connect(slider, &QSlider::sliderReleased, row, [=] {
        // The end of the preview puts the slider back.
        const int step = slider->sliderPosition();
        submit.preview({});
        submit(setTo(step));
    });
    QObject::connect(slider, &QSlider::valueChanged, row, [=](int step) { submit(setTo(step)); });
    return {row, [=](const Field& now) {
                if (const QSignalBlocker quiet(slider); !slider->isSliderDown()) {
                    slider->setValue(
                        static_cast<int>(std::lround(std::get<Field::Clock>(now.control).value * stepsPerHour)));
                    showTime(slider->value());
                }
            }};
}

FieldControl controlOf(const Field& field, const Field::Text& /*text*/, const Submit& submit) {
    QLineEdit* line = lineEdit([submit](const QString& text) { submitValue<Field::Text>(submit, text); });
    line->setPlaceholderText(field.isMixed ? mixedText : "");
    return {line,
            [line](const Field& now) { line->setText(now.isMixed ? "" : std::get<Field::Text>(now.control).value); }};
}

FieldControl controlOf(const Field& /*field*/, const Field::Choice& choice, const Submit& submit) {
    auto* box = new ChoiceBox(choice.options);
    QObject::connect(box, &QComboBox::activated, box,
                     [submit](int index) { submitValue<Field::Choice>(submit, index); });
    return {box, [box](const Field& now) {
                box->setCurrentIndex(now.isMixed ? -1 : std::get<Field::Choice>(now.control).value);
            }};
}

FieldControl controlOf(const Field& field, const Field::Flag& /*flag*/, const Submit& submit) {
    auto* box = new QCheckBox(field.remove || field.hasDefault ? "" : literalLabel(field.label));
    box->setFocusPolicy(Qt::TabFocus);
    QObject::connect(box, &QCheckBox::clicked, box,
                     [submit](bool checked) { submitValue<Field::Flag>(submit, checked); });
    return {box, [box](const Field& now) {
                const Qt::CheckState state = std::get<Field::Flag>(now.control).value ? Qt::Checked : Qt::Unchecked;
                box->setCheckState(now.isMixed ? Qt::PartiallyChecked : state);
            }};
}

FieldControl controlOf(const Field& field, const Field::Swatch& /*swatch*/, const Submit& submit) {
    QLineEdit* line = lineEdit([submit](const QString& text) {
        if (const QColor colour(text.trimmed()); colour.isValid()) {
            submitValue<Field::Swatch>(submit, colour);
        } else {
            submit([&](const Field&, const Track&) -> Result<Change> {
                return fail("\"{}\" is not a colour, such as #ffc800 or gold", text.toStdString());
            });
        }
    });
    line->setPlaceholderText(field.isMixed ? mixedText : "");
    QAction* choose = line->addAction(QIcon(), QLineEdit::LeadingPosition);
    choose->setToolTip("Choose a colour");
    QObject::connect(choose, &QAction::triggered, line, [line, submit] {
        auto* dialog = new QColorDialog(QColor(line->text()), line);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        QObject::connect(dialog, &QColorDialog::colorSelected, line,
                         [submit](const QColor& colour) { submitValue<Field::Swatch>(submit, colour); });
        dialog->open();
    });
    return {line, [line, choose](const Field& now) {
                const QColor& colour = std::get<Field::Swatch>(now.control).value;
                QPixmap swatch(32, 32);
                swatch.fill(colour);
                choose->setIcon(swatch);
                line->setText(now.isMixed ? "" : colour.name());
            }};
}

FieldControl controlOf(const Field& field, const Field::Button& /*button*/, const Submit& submit) {
    auto* button = new QPushButton(field.label);
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QPushButton::clicked, button, [submit] { submitValue<Field::Button>(submit); });
    return {button};
}

FieldControl controlOf(const Field& field, const Field::NewProperty& /*property*/, const Submit& submit) {
    auto* name = new QLineEdit;
    name->setObjectName("newPropertyName");
    name->setPlaceholderText(field.label);
    auto* type = new ChoiceBox({"Text", "Number", "Yes/no"});
    type->setObjectName("newPropertyType");
    auto* add = new QToolButton;
    add->setText("Add");
    add->setFocusPolicy(Qt::TabFocus);
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    layout->addWidget(name, 1);
    layout->addWidget(type);
    layout->addWidget(add);
    const auto enter = [submit, name, type] {
        const std::array<PropertyValue, 3> blanks{std::string(), 0.0, false};
        submitValue<Field::NewProperty>(submit, name->text(), blanks[type->currentIndex()]);
    };
    QObject::connect(add, &QToolButton::clicked, row, enter);
    QObject::connect(name, &QLineEdit::returnPressed, row, enter);
    return {row};
}

FieldControl controlOf(const Field& /*field*/, const Field::Note& /*note*/, const Submit& submit) {
    auto* picture = new PictureLabel;
    picture->setObjectName("notePicture");
    picture->onClick = [submit](const QPointF& share) { submitValue<Field::Note>(submit, share); };
    auto* text = new QLabel;
    text->setObjectName("note");
    text->setTextFormat(Qt::PlainText);
    text->setWordWrap(true);
    text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(0, 2, 0, 2);
    layout->addWidget(picture);
    layout->addWidget(text, 1);
    return {row, [picture, text](const Field& now) {
                const auto& note = std::get<Field::Note>(now.control);
                picture->showPicture(note.picture, note.edit != nullptr);
                picture->setVisible(!note.picture.isNull());
                text->setText(note.text);
            }};
}

FieldControl controlOf(const Field& field, const Field::Heading& /*heading*/, const Submit& /*submit*/) {
    auto* heading = new QLabel(field.label);
    heading->setProperty("heading", true);
    return {heading};
}

} // namespace

FieldControl controlFor(const Field& field, const Submit& submit) {
    return std::visit([&](const auto& control) { return controlOf(field, control, submit); }, field.control);
}

} // namespace chicane
