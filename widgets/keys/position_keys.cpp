#include "widgets/keys/position_keys.h"

#include "widgets/document/wording.h"

#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace chicane {

PositionKeys::PositionKeys(KeyBindings bindings)
    : m_bindings(bindings),
      m_outcome(new QLabel("Click a key, and press its new one. These go by their place on the keyboard, whatever its "
                           "layout, and are named as on a US one.")) {
    m_outcome->setObjectName("positionOutcome");
    m_outcome->setWordWrap(true);
    auto* columns = new QHBoxLayout;
    columns->setSpacing(18);
    std::vector<QFormLayout*> forms;
    for (const char* title : {"Driving", "Driving, second set", "Tile painter"}) {
        auto* heading = new QLabel(title);
        heading->setProperty("heading", true);
        forms.emplace_back(new QFormLayout)->addRow(heading);
        columns->addLayout(forms.back(), 1);
    }
    for (const KeyBindings::Binding& binding : KeyBindings::all()) {
        QPushButton* button = m_buttons.emplace_back(new QPushButton);
        button->setObjectName(binding.label + QString::number(static_cast<int>(binding.holder)));
        button->setCheckable(true);
        button->installEventFilter(this);
        connect(button, &QPushButton::toggled, this, &PositionKeys::showKeys);
        forms[static_cast<std::size_t>(binding.holder)]->addRow(binding.label, button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(columns);
    layout->addStretch();
    layout->addWidget(m_outcome);
    showKeys();
}

void PositionKeys::reset() {
    m_bindings.reset();
    showKeys();
}

void PositionKeys::showKeys() {
    for (std::size_t index = 0; const KeyBindings::Binding& binding : KeyBindings::all()) {
        QPushButton* button = m_buttons[index++];
        button->setText(button->isChecked() ? "Press…"
                                            : literalLabel(m_bindings.nameOf(binding.holder, binding.index)));
    }
}

bool PositionKeys::eventFilter(QObject* watched, QEvent* event) {
    auto* button = static_cast<QPushButton*>(watched);
    if (event->type() == QEvent::FocusOut) {
        button->setChecked(false);
    }
    if (event->type() != QEvent::KeyPress || !button->isChecked()) {
        return false;
    }
    const KeyBindings::Binding binding = KeyBindings::all()[std::ranges::find(m_buttons, button) - m_buttons.begin()];
    const int key = positionOf(*static_cast<QKeyEvent*>(event));
    if (key != Qt::Key_Escape) {
        m_outcome->setText(m_bindings.bind(binding, key)
                               ? binding.label + " has its new key. Whatever had that key has taken the old one."
                               : "That key has a job of its own, such as pausing. Choose another.");
    }
    button->setChecked(false);
    return true;
}

} // namespace chicane
