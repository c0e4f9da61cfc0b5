#pragma once

#include "widgets/art/art_commands.h"
#include "widgets/shell/command_set.h"

#include <QWidget>

class QComboBox;
class QHBoxLayout;
class QLabel;
class QListWidget;

namespace chicane {

/// The track's tile sets, and the tiles, props and car bodies of one of them. The inspector shows the chosen one.
class SetPanel final : public QWidget {
    Q_OBJECT

public:
    SetPanel(Document& document, ArtCommands& art);

    /// Once the commands exist.
    void addButtons(const CommandSet& commands);

    QSize sizeHint() const override { return {272, 272}; }

private:
    void refresh();
    void refill();
    void addEntry(const ArtKey& key, const std::string& label, const QIcon& icon);

    Document& m_document;
    ArtCommands& m_art;
    QComboBox* m_sets;
    QListWidget* m_entries;
    QLabel* m_hint;
    QHBoxLayout* m_top;
    QHBoxLayout* m_buttons;
    std::vector<std::string> m_setNames;
    std::vector<ArtKey> m_keys;
    std::shared_ptr<const TileSet> m_filledFrom;
};

} // namespace chicane
