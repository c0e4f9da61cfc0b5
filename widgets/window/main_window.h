#pragma once

#include "widgets/window/track_page.h"

#include <QStackedLayout>
#include <QTabBar>

namespace chicane {

class StartPage;

/// Holds a session and a page for each open track, and shows one of them.
class MainWindow final : public QWidget, public Tabs {
    Q_OBJECT

public:
    /// It begins with one blank track. The profile must outlive it.
    explicit MainWindow(Profile& profile);
    ~MainWindow() override;

    Session& session() const;
    TrackPage& page() const;
    int tabCount() const { return m_bar->count(); }

    void newTrack() override;
    void generate(TrackStyle style) override;
    /// In place of the present tab's page, until a tab is chosen or a command is given.
    void showStartPage() override;
    void add(const Track& track) override;
    void open(const QString& path) override;
    void closeCurrent() override;
    void cycle(int steps) override;
    void offerRecovery();

protected:
    void closeEvent(QCloseEvent* event) override;
    /// Files that are dropped on the start page go to the tab behind it.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Tab;

    int indexOf(const Tab& tab) const;
    Tab& addTab();
    /// The present one if nothing has been done in it, or else a new one.
    Tab& blankTab();
    /// Null if none has that file open.
    Tab* tabOf(const QString& path) const;
    void showTab(Tab& tab);
    void closeTab(Tab& tab);
    void showTitles();
    void leaveStartPage();
    bool isAtStartPage() const;

    Profile& m_profile;
    std::unique_ptr<SceneRenderer> m_renderer;
    /// Not a QTabWidget, which repaints all of its page whenever a label in that changes.
    QTabBar* m_bar;
    QStackedLayout* m_pages;
    std::vector<std::unique_ptr<Tab>> m_tabs; ///< In the bar's order.
    Tab* m_current = nullptr;
    StartPage* m_startPage = nullptr; ///< Made when it is first shown.
};

} // namespace chicane
