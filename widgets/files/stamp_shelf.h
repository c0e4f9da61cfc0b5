#pragma once

#include "widgets/shell/profile.h"
#include "widgets/tools/tool_box.h"

namespace chicane {

/// The stamp files that the user has saved or added, wherever they are.
class StampShelf final : public QObject {
    Q_OBJECT

public:
    StampShelf(Document& document, ToolBox& tools, Profile& profile, QWidget& window);

    const QStringList& paths() const { return m_paths; }
    /// Takes in what another tab has shelved.
    void reload();
    void saveSelection();
    void chooseAndTake();
    /// Puts the stamp in the designer's hand, and on the shelf if it is new.
    void take(const QString& path);
    /// The file stays.
    void forget(const QString& path);

Q_SIGNALS:
    void changed();

private:
    void shelve(const QString& path);
    void store();

    Document& m_document;
    ToolBox& m_tools;
    Profile& m_profile;
    QWidget& m_window;
    QStringList m_paths;
};

} // namespace chicane
