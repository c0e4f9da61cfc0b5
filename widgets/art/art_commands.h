#pragma once

#include "widgets/document/document.h"
#include "widgets/document/set_draft.h"
#include "widgets/shell/notices.h"
#include "widgets/tools/tool_box.h"

#include "widgets/shell/key_bindings.h"
#include <QPointer>

namespace chicane {

class TilePainter;

/// What a designer does with tile sets, and which set and entry that applies to.
class ArtCommands final : public QObject {
    Q_OBJECT

public:
    ArtCommands(Document& document, ToolBox& tools, KeyBindings keys, QWidget& window, Notices& notices);

    bool isPainting() const;

    const std::string& currentSet() const { return m_set; }
    std::optional<ArtRef> current() const;
    void choose(const std::string& set, const std::optional<ArtKey>& key = {});
    bool isOwnSet() const { return !isBuiltIn(m_document.track(), m_set); }

    void newSet();
    void chooseAndAddSet();
    void addSet(const QString& path);
    void removeSet();
    void swapSet();
    void setMain(bool isMain);

    void chooseAndAddModels();
    void chooseAndImportKit();
    /// A folder or a ZIP gets a new set. Single models join one of the designer's own.
    void addModels(const QStringList& paths);
    void removeCurrent();
    /// Takes up the tool that places the current entry.
    void placeCurrent();

    void paintNewTile();
    /// A built-in tile is copied first.
    void paintTile(const TileRef& tile);
    /// The current entry if it is a tile, or else the selected one, or else the one in the brush.
    std::optional<TileRef> tileAtHand() const;

Q_SIGNALS:
    void currentChanged();
    /// Something has been added that the designer will want to see.
    void added();

private:
    void followTrack();
    QString folder() const;
    Result<SetDraft> askForNewSet();
    /// Empty if all of them are built in.
    std::string ownSetName() const;
    /// The current set if it is the designer's, or else another of theirs, or else a new one.
    Result<SetDraft> ownSet();
    void addPaintedTile(const QString& stepName, const TileSpec& spec, const VoxelModel& model);
    void reveal(const std::string& set, const std::optional<ArtKey>& key);
    void openPainter(const TileRef& tile);

    Document& m_document;
    ToolBox& m_tools;
    KeyBindings m_keys;
    QWidget& m_window;
    Notices& m_notices;

    std::string m_set{builtInSetName};
    std::optional<ArtKey> m_key;
    QPointer<TilePainter> m_painter;
};

} // namespace chicane
