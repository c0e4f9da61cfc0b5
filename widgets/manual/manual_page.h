#pragma once

#include <QTextBrowser>

namespace chicane {

/// The Markdown of a page of the manual, such as "roads.md". Empty if there is no such page.
QString textOfManualPage(const QString& name);

/// Shows one page of the manual, and follows its links.
class ManualPage final : public QTextBrowser {
public:
    explicit ManualPage(QWidget* parent);

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void doSetSource(const QUrl& url, QTextDocument::ResourceType type) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void dressBlocks();
    void dressTables();
    void fitPictures();
};

} // namespace chicane
