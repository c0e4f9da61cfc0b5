#include "widgets/window/main_window.h"

#include "widgets/document/wording.h"
#include "widgets/shell/job.h"

#include "widgets/dialogs/generate_dialog.h"
#include "widgets/shell/choices.h"
#include "widgets/window/start_page.h"
#include <QCloseEvent>
#include <QFileInfo>
#include <QScreen>
#include <QTabBar>
#include <QVBoxLayout>

namespace chicane {

struct MainWindow::Tab {
    explicit Tab(MainWindow& window) : page(session, window.m_profile, window, menus, window.m_renderer.get()) {}

    Session session{waitForJob};
    QMenuBar menus; ///< While it is hidden, its commands' keys do nothing.
    TrackPage page;
};

MainWindow::MainWindow(Profile& profile)
    : m_profile(profile),
      m_renderer(SceneRenderer::create(choiceIn<Quality>(profile.settings(), "quality"))),
      m_bar(new QTabBar),
      m_pages(new QStackedLayout) {
    m_bar->setObjectName("tabs");
    m_bar->setDocumentMode(true);
    m_bar->setAutoHide(true);
    m_bar->setExpanding(false);
    m_bar->setTabsClosable(true);
    m_bar->setMovable(true);
    m_bar->setElideMode(Qt::ElideMiddle);
    m_bar->setFocusPolicy(Qt::NoFocus);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_bar);
    column->addLayout(m_pages, 1);
    connect(m_bar, &QTabBar::currentChanged, this, [this](int index) { showTab(*m_tabs[index]); });
    connect(m_bar, &QTabBar::tabBarClicked, this, &MainWindow::leaveStartPage);
    connect(m_bar, &QTabBar::tabCloseRequested, this, [this](int index) { closeTab(*m_tabs[index]); });
    connect(m_bar, &QTabBar::tabMoved, this, [this](int from, int to) {
        std::unique_ptr<Tab> moved = std::move(m_tabs[from]);
        m_tabs.erase(m_tabs.begin() + from);
        m_tabs.insert(m_tabs.begin() + to, std::move(moved));
    });

    constexpr QSize roomForFrame{4, 32};
    resize(QSize(1500, 880).boundedTo(screen()->availableSize() - roomForFrame));
    restoreGeometry(profile.settings().value("layout/window").toByteArray());
    addTab();
}

MainWindow::~MainWindow() {
    m_bar->disconnect(this);
}

Session& MainWindow::session() const {
    return m_current->session;
}

TrackPage& MainWindow::page() const {
    return m_current->page;
}

int MainWindow::indexOf(const Tab& tab) const {
    return static_cast<int>(std::ranges::find(m_tabs, &tab, &std::unique_ptr<Tab>::get) - m_tabs.begin());
}

MainWindow::Tab& MainWindow::addTab() {
    Tab& tab = *m_tabs.emplace_back(std::make_unique<Tab>(*this));
    tab.menus.hide();
    static_cast<QBoxLayout*>(layout())->insertWidget(0, &tab.menus);
    connect(&tab.session.document, &Document::fileStateChanged, this, &MainWindow::showTitles);
    connect(&tab.session.document, &Document::trackChanged, this, &MainWindow::showTitles);
    connect(&tab.session.document, &Document::replaced, this, &MainWindow::leaveStartPage);
    for (const CommandSet::Command& command : tab.page.commands().all()) {
        // These may be cancelled, have a window of their own, or leave the page by themselves.
        if (!QStringList{"startPage", "generate", "open", "import", "quit", "keys", "about", "search", "manual"}
                 .contains(command.spec.id.section('-', 0, 0))) {
            connect(command.action, &QAction::triggered, this, &MainWindow::leaveStartPage);
        }
    }
    m_pages->addWidget(&tab.page);
    m_bar->addTab({});
    showTab(tab);
    return tab;
}

MainWindow::Tab& MainWindow::blankTab() {
    Document& document = session().document;
    const bool isBlank = document.path().isEmpty() && document.history().count() == 0 && document.track() == Track{};
    return isBlank ? *m_current : addTab();
}

MainWindow::Tab* MainWindow::tabOf(const QString& path) const {
    const auto found = std::ranges::find_if(m_tabs, [file = QFileInfo(path)](const auto& tab) {
        return file.exists() && QFileInfo(tab->session.document.path()) == file;
    });
    return found == m_tabs.end() ? nullptr : found->get();
}

void MainWindow::showTab(Tab& tab) {
    Tab* before = std::exchange(m_current, &tab);
    if (before == &tab) {
        leaveStartPage();
        return;
    }
    if (before != nullptr) {
        before->page.leave();
        before->menus.hide();
        tab.session.tools.setSnapping(before->session.tools.snapping());
    }
    tab.menus.show();
    m_pages->setCurrentWidget(&tab.page);
    m_bar->setCurrentIndex(indexOf(tab));
    tab.page.enter();
    showTitles();
}

void MainWindow::showStartPage() {
    if (m_startPage == nullptr) {
        m_startPage = new StartPage(m_profile);
        m_startPage->setAcceptDrops(true);
        m_startPage->installEventFilter(this);
        m_pages->addWidget(m_startPage);
        connect(m_startPage, &StartPage::kindChosen, this, &MainWindow::generate);
        connect(m_startPage, &StartPage::trackChosen, this, &MainWindow::open, Qt::QueuedConnection);
        connect(m_startPage, &StartPage::commandChosen, this,
                [this](const QString& id) { page().commands().action(id)->trigger(); });
    }
    m_pages->setCurrentWidget(m_startPage);
    showTitles();
}

bool MainWindow::isAtStartPage() const {
    return m_startPage != nullptr && m_pages->currentWidget() == m_startPage;
}

void MainWindow::leaveStartPage() {
    if (isAtStartPage()) {
        m_pages->setCurrentWidget(&page());
        page().workspace().focusView();
        showTitles();
    }
}

bool MainWindow::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Drop) {
        leaveStartPage();
    }
    return (event->type() == QEvent::DragEnter || event->type() == QEvent::Drop) &&
           static_cast<QObject&>(page()).event(event);
}

void MainWindow::newTrack() {
    // The tab behind the start page is one that nobody has asked for.
    showTab(isAtStartPage() ? blankTab() : addTab());
}

void MainWindow::generate(TrackStyle style) {
    GenerateDialog dialog(session().document.assetsFor({}), style, session().document.units(), this);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    add(dialog.track());
    if (const std::string road = dialog.roadToDraw().value_or(""); !road.empty()) {
        session().tools.arcRoadTool().setLike({.style = road});
        session().tools.take("arc-road");
    }
}

void MainWindow::add(const Track& track) {
    Document& document = blankTab().session.document;
    document.reset(track, {});
    document.history().resetClean();
}

void MainWindow::open(const QString& path) {
    Tab& before = *m_current;
    if (Tab* already = tabOf(path)) {
        showTab(*already);
    } else if (Tab& tab = blankTab(); !tab.page.files().open(path) && &tab != &before) {
        showTab(before);
        closeTab(tab);
    }
}

void MainWindow::offerRecovery() {
    page().files().offerRecovery([this](const Recovered& recovered) {
        Tab* same = tabOf(recovered.path);
        if (same == nullptr || same->session.document.isModified()) {
            return blankTab().page.files().recover({recovered.track, same == nullptr ? recovered.path : QString()});
        }
        showTab(*same);
        return same->page.files().recover(recovered);
    });
}

void MainWindow::cycle(int steps) {
    m_bar->setCurrentIndex((m_bar->currentIndex() + steps + tabCount()) % tabCount());
}

void MainWindow::closeCurrent() {
    // Later, since the command that asks belongs to the tab.
    QTimer::singleShot(0, this, [this] { closeTab(*m_current); });
}

void MainWindow::closeTab(Tab& tab) {
    if (tab.session.document.isModified()) {
        showTab(tab);
    }
    if (!tab.page.files().mayClose()) {
        return;
    }
    tab.page.files().discardAutosave();
    if (tabCount() == 1) {
        addTab();
    }
    const int index = indexOf(tab);
    if (&tab == m_current) {
        showTab(*m_tabs[index + 1 < tabCount() ? index + 1 : index - 1]);
    }
    const std::unique_ptr<Tab> closed = std::move(m_tabs[index]);
    m_tabs.erase(m_tabs.begin() + index);
    m_bar->removeTab(index);
}

void MainWindow::showTitles() {
    for (const auto& tab : m_tabs) {
        const Document& document = tab->session.document;
        m_bar->setTabText(indexOf(*tab),
                          literalLabel(document.title().simplified()) + (document.isModified() ? " *" : ""));
        m_bar->setTabToolTip(indexOf(*tab), document.path().isEmpty() ? "" : literalTip(document.path()));
    }
    // Qt shows the modified mark at "[*]", and a doubled one as it is.
    setWindowTitle(isAtStartPage() ? "Chicane[*]"
                                   : session().document.title().replace("[*]", "[*][*]") + "[*] - Chicane");
    setWindowModified(session().document.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    page().leave();
    m_profile.settings().setValue("layout/window", saveGeometry());
    event->setAccepted(std::ranges::all_of(m_tabs, [this](const auto& tab) {
        if (tab->session.document.isModified()) {
            showTab(*tab);
        }
        return tab->page.files().mayClose();
    }));
    // Only now, or a Cancel at the last would leave the others' work with no copy.
    for (std::size_t index = 0; event->isAccepted() && index < m_tabs.size(); ++index) {
        m_tabs[index]->page.files().discardAutosave();
    }
}

} // namespace chicane
