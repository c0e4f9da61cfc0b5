#include "widgets/shell/command_set.h"

#include "widgets/shell/theme.h"

#include <QMenu>

namespace chicane {
namespace {

QString plain(QString text) {
    return text.remove('&').remove("…");
}

QString settingOf(const QString& id) {
    return "keys/" + id;
}

} // namespace

QString CommandSet::Command::title() const {
    return menuTitle + " › " + plain(spec.text);
}

CommandSet::CommandSet(QWidget& window, QWidget& views, Profile& profile)
    : m_window(window), m_views(views), m_profile(profile) {}

QAction* CommandSet::add(QMenu* menu, const CommandSpec& spec, const std::function<void()>& run, Condition isEnabled) {
    auto* action = new QAction(spec.text, &m_window);
    menu->addAction(action);
    action->setObjectName(spec.id);
    action->setIconText(spec.shortText.isEmpty() ? plain(spec.text) : spec.shortText);
    if (hasIconNamed(spec.id)) {
        action->setIcon(iconNamed(spec.id));
    }
    if (spec.scope == Scope::Views) {
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        m_views.addAction(action);
    }
    connect(action, &QAction::triggered, this, [this, run] {
        run();
        refresh();
    });
    m_commands.push_back({spec, plain(menu->title()), action, std::move(isEnabled)});
    showKeys(m_commands.back());
    return action;
}

QAction* CommandSet::addToggle(QMenu* menu, const CommandSpec& spec, const std::function<void()>& run,
                               Condition isChecked) {
    QAction* action = add(menu, spec, run);
    action->setCheckable(true);
    m_commands.back().isChecked = std::move(isChecked);
    return action;
}

void CommandSet::showKeys(const Command& command) {
    const QVariant stored = m_profile.settings().value(settingOf(command.spec.id));
    QList<QKeySequence> keys = stored.isValid() ? QKeySequence::listFromString(stored.toString()) : command.spec.keys;
    keys.removeAll(QKeySequence{});
    command.action->setShortcuts(keys);
    const QString name = plain(command.spec.text);
    command.action->setToolTip(
        keys.isEmpty() ? name : QString("%1 (%2)").arg(name, keys.front().toString(QKeySequence::NativeText)));
}

QAction* CommandSet::action(const QString& id) const {
    return std::ranges::find(m_commands, id, [](const Command& command) { return command.spec.id; })->action;
}

QString CommandSet::withKeys(QString text) const {
    for (auto command = m_commands.begin(); command != m_commands.end() && text.contains('{'); ++command) {
        const QKeySequence key = command->action->shortcut();
        text.replace('{' + command->spec.id + '}',
                     key.isEmpty() ? plain(command->spec.text) : key.toString(QKeySequence::NativeText));
    }
    return text;
}

QStringList CommandSet::rebind(const QString& id, const QList<QKeySequence>& keys) {
    QStringList losers;
    for (const Command& command : m_commands) {
        QList<QKeySequence> own = command.spec.id == id ? keys : command.action->shortcuts();
        if (command.spec.id != id && own.removeIf([&](const QKeySequence& key) { return keys.contains(key); }) > 0) {
            losers.push_back(command.title());
        }
        if (own == command.spec.keys) {
            m_profile.settings().remove(settingOf(command.spec.id));
        } else {
            m_profile.settings().setValue(settingOf(command.spec.id), QKeySequence::listToString(own));
        }
        showKeys(command);
    }
    Q_EMIT keysChanged();
    return losers;
}

void CommandSet::resetKeys() {
    m_profile.settings().remove("keys");
    reloadKeys();
}

void CommandSet::reloadKeys() {
    for (const Command& command : m_commands) {
        showKeys(command);
    }
    Q_EMIT keysChanged();
}

void CommandSet::setPlaying(bool playing) {
    m_playing = playing;
    refresh();
}

void CommandSet::refresh() {
    for (const Command& command : m_commands) {
        command.action->setEnabled((!m_playing || command.spec.scope == Scope::Always) &&
                                   (!command.isEnabled || command.isEnabled()));
        if (command.isChecked) {
            command.action->setChecked(command.isChecked());
        }
    }
}

} // namespace chicane
