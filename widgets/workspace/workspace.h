#pragma once

#include "widgets/plan/plan_view.h"
#include "widgets/play/game_view.h"
#include "widgets/viewport/viewport.h"

#include <QSplitter>

namespace chicane {

/// The plan and the 3D view, side by side or alone. The 3D view follows the plan as it is panned and zoomed.
class Workspace final : public QSplitter {
    Q_OBJECT

public:
    enum class Views : std::uint8_t { Both, Plan, ThreeD };

    Workspace(Document& document, ToolBox& tools, SceneRenderer* renderer);
    /// The game goes first, since it borrows the viewport's renderer.
    ~Workspace() override { delete m_game; }

    PlanView& plan() const { return *m_plan; }
    Viewport& viewport() const { return *m_viewport; }
    Views views() const { return m_views; }
    void showViews(Views views);
    void splitAsUsual() { setSizes({5500, 4500}); }
    bool isGridShown() const { return m_gridShown; }
    void setGridShown(bool shown);
    /// Of the 3D view and the play-test alike.
    void setLook(Look look);
    void focusView();

    /// Null while editing.
    GameView* gameView() const { return m_game; }
    bool isPlaying() const { return m_game != nullptr; }
    /// Drives the track as it is, saved or not, in the whole workspace.
    /// With no line-up, it begins in the lobby.
    Result<> play(GameSettings settings, std::optional<LineUp> lineUp, std::optional<Vec3> from = std::nullopt);
    /// Runs the replay's inputs on the track as it is now, and hands over at this tick.
    Result<> resume(GameSettings settings, lab::Replay replay, int tick);
    void setGhostSource(std::function<std::shared_ptr<const lab::Replay>()> source) {
        m_ghostSource = std::move(source);
    }
    /// Where the pointer is on the map, or else the middle of the plan.
    Vec3 placeOfInterest() const;
    void stopPlaying();

Q_SIGNALS:
    void playingChanged(bool playing);
    void raced(const chicane::lab::Replay& replay);

private:
    void arrange();
    Result<> start(GameSettings settings, Programme programme, std::optional<Vec3> from);

    Document& m_document;
    ToolBox& m_tools;
    PlanView* m_plan;
    Viewport* m_viewport;
    GameView* m_game = nullptr;
    std::function<std::shared_ptr<const lab::Replay>()> m_ghostSource;
    Views m_views = Views::Both;
    bool m_gridShown = true;
};

} // namespace chicane
