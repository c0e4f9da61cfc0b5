#pragma once

#include "widgets/shell/profile.h"

#include <QAction>

#include <functional>

class QMenu;

namespace chicane {

/// When a command's keys work.
enum class Scope : std::uint8_t {
    Editing,
    Views,  ///< Only while a view has the keyboard, because fields and lists need these keys themselves.
    Always, ///< While driving too.
};

struct CommandSpec {
    QString id; ///< Stored with the user's keys, so it must never change. It also names the icon, if there is one.
    QString text;
    QList<QKeySequence> keys;
    Scope scope = Scope::Editing;
    QString shortText; ///< For a button, if not the same.
};

/// Every command of the window: its action, its keys, and when it can run.
class CommandSet final : public QObject {
    Q_OBJECT

public:
    using Condition = std::function<bool()>;

    struct Command {
        CommandSpec spec;
        QString menuTitle;
        QAction* action;
        Condition isEnabled;
        Condition isChecked;

        /// "Edit › Duplicate", whatever the action says just now.
        QString title() const;
    };

    CommandSet(QWidget& window, QWidget& views, Profile& profile);

    QAction* add(QMenu* menu, const CommandSpec& spec, const std::function<void()>& run, Condition isEnabled = {});
    /// One with a tick, which shows what `isChecked` says.
    QAction* addToggle(QMenu* menu, const CommandSpec& spec, const std::function<void()>& run, Condition isChecked);

    const std::vector<Command>& all() const { return m_commands; }
    QAction* action(const QString& id) const;
    /// Puts each command's first key in place of its id in braces.
    QString withKeys(QString text) const;

    /// Any other command loses these keys. Returns the titles of those that did.
    QStringList rebind(const QString& id, const QList<QKeySequence>& keys);
    void resetKeys();
    /// As the profile has them, which another tab may have changed.
    void reloadKeys();

    void setPlaying(bool playing);
    /// Asks every command's conditions again.
    void refresh();

Q_SIGNALS:
    void keysChanged();

private:
    void showKeys(const Command& command);

    QWidget& m_window;
    QWidget& m_views;
    Profile& m_profile;
    std::vector<Command> m_commands;
    bool m_playing = false;
};

} // namespace chicane
