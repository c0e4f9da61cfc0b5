#include "widgets/keys/keys_dialog.h"

#include "widgets/keys/position_keys.h"
#include <QDialogButtonBox>
#include <QEvent>
#include <QKeySequenceEdit>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QVBoxLayout>

namespace chicane {

KeysDialog::KeysDialog(CommandSet& commands, KeyBindings bindings, QWidget* parent)
    : QDialog(parent),
      m_commands(commands),
      m_search(new QLineEdit),
      m_list(new CommandList(commands, *m_search, CommandList::Shows::All)),
      m_key(new QKeySequenceEdit),
      m_outcome(new QLabel("Choose a command, click the field, and press its new key.")) {
    setWindowTitle("Keys");
    resize(600, 520);
    m_key->setObjectName("key");
    m_outcome->setObjectName("outcome");
    m_outcome->setTextFormat(Qt::PlainText);
    auto* none = new QPushButton("No Key");
    auto* usual = new QPushButton("Usual Key");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* reset = buttons->addButton("Reset All", QDialogButtonBox::ResetRole);
    auto* row = new QHBoxLayout;
    row->addWidget(new QLabel("New key"));
    row->addWidget(m_key, 1);
    row->addWidget(none);
    row->addWidget(usual);
    auto* ofCommands = new QWidget;
    auto* layout = new QVBoxLayout(ofCommands);
    layout->addWidget(m_search);
    layout->addWidget(m_list, 1);
    layout->addLayout(row);
    layout->addWidget(m_outcome);
    auto* positions = new PositionKeys(bindings);
    auto* tabs = new QTabWidget;
    tabs->addTab(ofCommands, "Commands");
    tabs->addTab(positions, "Driving and Painting");
    auto* whole = new QVBoxLayout(this);
    whole->addWidget(tabs, 1);
    whole->addWidget(buttons);
    m_search->setFocus();
    for (QPushButton* button : findChildren<QPushButton*>()) {
        button->setAutoDefault(false);
    }

    m_key->installEventFilter(this);
    connect(none, &QPushButton::clicked, this, [this] { rebind({}); });
    connect(usual, &QPushButton::clicked, this,
            [this] { rebind(m_list->current() == nullptr ? QList<QKeySequence>{} : m_list->current()->spec.keys); });
    connect(reset, &QPushButton::clicked, this, [this, positions] {
        m_commands.resetKeys();
        positions->reset();
        m_outcome->setText("Every command has its usual key again.");
    });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

bool KeysDialog::eventFilter(QObject* watched, QEvent* event) {
    // Left to itself, the field would wait a second for more keys to follow.
    if (watched == m_key && event->type() == QEvent::KeyRelease) {
        takeKey();
    }
    return QDialog::eventFilter(watched, event);
}

void KeysDialog::takeKey() {
    if (m_key->keySequence().isEmpty()) {
        return;
    }
    const QKeyCombination key = m_key->keySequence()[0];
    m_key->clear();
    m_search->setFocus();
    constexpr std::array keysOfTheViews{Qt::Key_Escape, Qt::Key_Return, Qt::Key_Enter, Qt::Key_Space};
    if (key.keyboardModifiers() == Qt::NoModifier && std::ranges::count(keysOfTheViews, key.key()) > 0) {
        m_outcome->setText("Esc, Enter and Space belong to the tools, and cannot be given to a command.");
        return;
    }
    rebind({QKeySequence(key)});
}

void KeysDialog::rebind(const QList<QKeySequence>& keys) {
    const CommandSet::Command* command = m_list->current();
    if (command == nullptr) {
        return;
    }
    const QStringList losers = m_commands.rebind(command->spec.id, keys);
    const QString now = keys.isEmpty() ? "no key" : QKeySequence::listToString(keys, QKeySequence::NativeText);
    m_outcome->setText(QString("%1 now has %2%3.")
                           .arg(command->title(), now, losers.isEmpty() ? "" : ", taken from " + losers.join(" and ")));
}

} // namespace chicane
