#include "widgets/art/art_commands.h"

#include "core/baking/parts/model_fit.h"
#include "core/edits/tiles/set_edits.h"
#include "core/edits/voxel_paint.h"
#include "formats/track/tile_set_file.h"
#include "widgets/art/import_dialog.h"
#include "widgets/document/wording.h"
#include "widgets/painter/tile_painter.h"
#include "widgets/shell/job.h"
#include "widgets/shell/messages.h"

#include <QFileDialog>

namespace chicane {
namespace {

constexpr const char* setFilter = "Tile sets (*.tileset)";

Result<std::vector<ModelToImport>> readModels(const QStringList& paths, Task& task) {
    std::vector<ModelToImport> models;
    for (const QString& path : paths) {
        if (!task.carryOn(static_cast<double>(models.size()) / static_cast<double>(paths.size()))) {
            return cancelled();
        }
        models.push_back({path, loadModel(path)});
    }
    return models;
}

struct Imported {
    std::optional<ArtKey> last;
    QStringList troubles;
};

Imported importInto(SetDraft& draft, const std::vector<ModelToImport>& models,
                    const std::vector<std::optional<ArtUse>>& uses) {
    Imported imported;
    for (std::size_t index = 0; index < models.size(); ++index) {
        const std::optional<ArtUse>& use = uses[index];
        if (!use) {
            continue;
        }
        const auto& [path, file] = models[index];
        if (const Result<ArtKey> key = draft.addModel(path, file->model, *use)) {
            imported.last = *key;
        } else {
            imported.troubles.push_back(textOf(key.error().message));
        }
        for (const std::string& warning : file->warnings) {
            imported.troubles.push_back(QFileInfo(path).fileName() + ": " + textOf(warning));
        }
    }
    return imported;
}

} // namespace

ArtCommands::ArtCommands(Document& document, ToolBox& tools, QWidget& window, Notices& notices)
    : m_document(document), m_tools(tools), m_window(window), m_notices(notices) {
    connect(&document, &Document::trackChanged, this, &ArtCommands::followTrack);
    connect(&document, &Document::replaced, this, [this] {
        delete m_painter;
        choose(m_document.track().mainTileSet);
    });
}

bool ArtCommands::isPainting() const {
    return m_painter && m_painter->isPainting();
}

void ArtCommands::followTrack() {
    if (!m_document.track().tileSets.contains(m_set)) {
        choose(m_document.track().mainTileSet);
    }
}

std::optional<ArtRef> ArtCommands::current() const {
    const TileSet* set = m_document.assets().findSet(m_set);
    std::optional<ArtRef> ref;
    if (set != nullptr && m_key) {
        visitArt(set->spec, *m_key, [&](const auto& entry) { ref = {m_set, {entry.kind, entry.name}}; });
    }
    return ref;
}

void ArtCommands::choose(const std::string& set, const std::optional<ArtKey>& key) {
    m_set = set;
    m_key = key;
    Q_EMIT currentChanged();
}

void ArtCommands::reveal(const std::string& set, const std::optional<ArtKey>& key) {
    m_document.select({});
    Q_EMIT added();
    choose(set, key);
}

QString ArtCommands::folder() const {
    const QString near = isOwnSet() ? pathOfSet(m_document.track().tileSets.at(m_set)) : m_document.path();
    return near.isEmpty() ? QDir::homePath() : QFileInfo(near).path();
}

Result<SetDraft> ArtCommands::askForNewSet() {
    QFileDialog dialog(&m_window, "Save a New Tile Set for Your Art", folder(), setFilter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("tileset");
    dialog.selectFile("my-tiles.tileset");
    if (dialog.exec() != QDialog::Accepted) {
        return cancelled();
    }
    return SetDraft::create(m_document.track(), dialog.selectedFiles().front());
}

Result<SetDraft> ArtCommands::ownSet() {
    const Track& track = m_document.track();
    std::vector<std::string> names{m_set, track.mainTileSet};
    for (const auto& [name, set] : m_document.assets().tileSets) {
        names.push_back(name);
    }
    const auto own = std::ranges::find_if(names, [&](const std::string& name) { return !isBuiltIn(track, name); });
    return own == names.end() ? askForNewSet() : SetDraft::open(track, *own);
}

void ArtCommands::newSet() {
    const Result<SetDraft> draft = askForNewSet();
    if (m_document.applyChange("New Tile Set", draft.map(std::mem_fn(&SetDraft::change)))) {
        reveal(draft->name(), {});
    }
}

void ArtCommands::chooseAndAddSet() {
    const QString path = QFileDialog::getOpenFileName(&m_window, "Add a Tile Set", folder(), setFilter);
    if (!path.isEmpty()) {
        addSet(path);
    }
}

void ArtCommands::addSet(const QString& path) {
    if (reportFailure(m_window, "Cannot Add the Tile Set", loadTileSet(path).map([](const TileSetSpec&) {})) &&
        m_document.apply("Add Tile Set", withMainTileSet(m_document.track(), path))) {
        reveal(m_document.track().mainTileSet, {});
    }
}

void ArtCommands::removeSet() {
    m_document.apply("Remove Tile Set", removeTileSet(m_document.track(), m_set));
}

void ArtCommands::swapSet() {
    m_document.perform("Swap Tile Set", [name = m_set](const Baked& baked, Random&) {
        return swapTileSet(baked.track, *baked.assets, name);
    });
}

void ArtCommands::setMain(bool isMain) {
    Track track = m_document.track();
    track.mainTileSet = isMain ? m_set : std::string(builtInSetName);
    m_document.apply("Change the Main Tile Set", track);
}

void ArtCommands::chooseAndAddModels() {
    addModels(QFileDialog::getOpenFileNames(&m_window, "Add Models", folder(), "Models (*.vox *.grd *.obj)"));
}

void ArtCommands::addModels(const QStringList& paths) {
    const auto models = runJob("Reading the models", [&](Task& task) { return readModels(paths, task); });
    if (!models || models->empty()) {
        return;
    }
    ImportDialog dialog(*models, &m_window);
    const auto isPlainTile = [](const ModelToImport& model) { return model.file && isTileWide(model.file->model); };
    if (!std::ranges::all_of(*models, isPlainTile) && dialog.exec() != QDialog::Accepted) {
        return;
    }
    std::vector<std::optional<ArtUse>> uses(models->size());
    for (std::size_t index = 0; index < uses.size(); ++index) {
        uses[index] = dialog.useOf(index);
    }

    Result<SetDraft> draft = ownSet();
    if (!reportFailure(m_window, "Cannot Add the Models", draft.map([](const SetDraft&) {}))) {
        return;
    }
    const Imported imported = runJob("Finding the roads", [&](Task&) { return importInto(*draft, *models, uses); });
    if (imported.last && m_document.applyChange("Add Models", draft->change())) {
        reveal(draft->name(), imported.last);
    }
    m_notices.withdraw("import");
    if (!imported.troubles.isEmpty()) {
        m_notices.post("import", {Notice::Tone::Trouble, imported.troubles.join('\n')});
    }
}

void ArtCommands::removeCurrent() {
    if (const std::optional<ArtRef> ref = current()) {
        m_document.applyChange("Remove from the Set",
                               SetDraft::open(m_document.track(), ref->set).map([&](SetDraft draft) {
                                   removeArt(draft.spec(), ref->key);
                                   return draft.change();
                               }));
    }
}

void ArtCommands::placeCurrent() {
    const std::optional<ArtRef> ref = current();
    if (ref && ref->key.kind == ArtKind::Tile) {
        m_tools.paintWith({{ref->set, ref->key.name}});
    } else if (ref && ref->key.kind == ArtKind::Prop) {
        m_tools.propTool().setModel({ref->set, ref->key.name});
        m_tools.take("prop");
    }
}

std::optional<TileRef> ArtCommands::tileAtHand() const {
    std::vector<TileRef> candidates;
    if (const std::optional<ArtRef> ref = current(); ref && ref->key.kind == ArtKind::Tile) {
        candidates.push_back({ref->set, ref->key.name});
    }
    const TileMap& tiles = m_document.track().tiles;
    if (const std::vector<Cell>& cells = m_document.selection().cells; !cells.empty() && tiles.at(cells.front())) {
        candidates.push_back(tiles.refOf(tiles.at(cells.front())));
    }
    candidates.insert(candidates.end(), m_tools.brush().tiles.begin(), m_tools.brush().tiles.end());
    const auto found =
        std::ranges::find_if(candidates, [&](const TileRef& ref) { return m_document.assets().find(ref); });
    return found == candidates.end() ? std::nullopt : std::optional(*found);
}

void ArtCommands::addPaintedTile(const QString& stepName, const TileSpec& spec, const VoxelModel& model) {
    Result<SetDraft> draft = ownSet();
    const Result<ArtKey> key = draft ? draft->addPaintedTile(spec, model) : failure(draft);
    if (m_document.applyChange(stepName, key.map([&](const ArtKey&) { return draft->change(); }))) {
        reveal(draft->name(), *key);
        openPainter({draft->name(), key->name});
    }
}

void ArtCommands::paintNewTile() {
    constexpr int roadHeight = 8;
    TileSpec spec{{"tile", "New tile"}};
    spec.roadHeight = roadHeight;
    addPaintedTile("New Tile", spec, blankTile(roadHeight));
}

void ArtCommands::paintTile(const TileRef& tile) {
    if (!isBuiltIn(m_document.track(), tile.set)) {
        reveal(tile.set, ArtKey{ArtKind::Tile, tile.name});
        openPainter(tile);
        return;
    }
    const std::shared_ptr<const Assets> assets = m_document.baked().assets;
    const TileKind& kind = *assets->find(tile);
    TileSpec copy =
        copyForPainting(*std::ranges::find(assets->findSet(tile.set)->spec.tiles, tile.name, &ArtSpec::name), kind);
    copy.label += " copy";
    addPaintedTile("Copy Tile", copy, *kind.voxels);
}

void ArtCommands::openPainter(const TileRef& tile) {
    if (!m_painter) {
        m_painter = new TilePainter(m_document, m_tools, &m_window);
    }
    m_painter->open(tile);
}

} // namespace chicane
