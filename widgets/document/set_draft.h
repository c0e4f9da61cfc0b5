#pragma once

#include "core/edits/art_edits.h"
#include "formats/library/kit_files.h"
#include "widgets/document/change.h"

namespace chicane {

bool isBuiltIn(const Track& track, const std::string& setName);

/// One of a track's tile sets while it is being changed. Nothing is written until its change is applied.
class SetDraft {
public:
    /// As it is on disk now. A built-in set is refused.
    static Result<SetDraft> open(const Track& track, const std::string& setName);
    /// A new set, which becomes the track's main one.
    static SetDraft create(const Track& track, const QString& path);

    const std::string& name() const { return m_name; }
    TileSetSpec& spec() { return m_spec; }

    Result<std::vector<ArtKey>> addModels(const KitFiles& kit);
    /// The tile's name is made free, and it gets a .vox of its own beside the set. Neither the road brush nor Decorate
    /// takes it up unasked.
    Result<ArtKey> addPaintedTile(TileSpec tile, const VoxelModel& model);
    /// A file that the painter could not write again just as it is, or that others share, is left for a new one.
    Result<> repaint(const TileKind& kind, const VoxelModel& model);

    /// The change is to be refused unless this entry bakes.
    void requireBaking(const ArtKey& key) { m_mustBake = {m_name, key}; }

    Change change() const;

private:
    SetDraft(Track track, std::string setName, TileSetSpec spec);

    QString path() const { return QString::fromStdString(m_track.tileSets.at(m_name)); }
    bool ownsModel(const TileSpec& tile) const;
    Result<> storeModel(TileSpec& tile, const VoxelModel& model);

    Track m_track;
    std::string m_name;
    TileSetSpec m_spec;
    std::optional<TileSetSpec> m_onDisk;
    NamedFiles m_models;
    std::optional<ArtRef> m_mustBake;
};

} // namespace chicane
