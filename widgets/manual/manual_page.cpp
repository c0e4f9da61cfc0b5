#include "widgets/manual/manual_page.h"

#include "formats/io/files.h"
#include "widgets/gestures/tool.h"

#include <QRegularExpression>
#include <QTextBlock>
#include <QTextTable>

namespace chicane {
namespace {

constexpr int pageMargin = 24;
constexpr int widestPicture = 1000;

QString pathInManual(const QString& name) {
    return ":/manual/" + name;
}

/// As GitHub makes it, so that a link works in both places.
QString anchorOfHeading(const QString& heading) {
    return heading.toLower().remove(QRegularExpression(R"([^\w\- ])")).replace(' ', '-');
}

struct Run {
    QTextCursor cursor;
    QTextCharFormat format;
};

/// Gathered first, because a change of format joins runs.
std::vector<Run> runsOf(QTextDocument& document) {
    std::vector<Run> runs;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (auto next = block.begin(); !next.atEnd(); ++next) {
            QTextCursor cursor(&document);
            cursor.setPosition(next.fragment().position());
            cursor.setPosition(next.fragment().position() + next.fragment().length(), QTextCursor::KeepAnchor);
            runs.push_back({cursor, next.fragment().charFormat()});
        }
    }
    return runs;
}

} // namespace

QString textOfManualPage(const QString& name) {
    return readFile(pathInManual(name)).value_or(QByteArray());
}

ManualPage::ManualPage(QWidget* parent) : QTextBrowser(parent) {
    setObjectName("manualPage");
    setFrameShape(QFrame::NoFrame);
    setOpenExternalLinks(true);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    QFont larger = font();
    larger.setPointSizeF(larger.pointSizeF() + 1.5);
    setFont(larger);
    document()->setDocumentMargin(pageMargin);
}

QVariant ManualPage::loadResource(int type, const QUrl& name) {
    if (type == QTextDocument::ImageResource) {
        return QImage(pathInManual(name.path()));
    }
    return textOfManualPage(name.path());
}

void ManualPage::doSetSource(const QUrl& url, QTextDocument::ResourceType /*type*/) {
    QTextBrowser::doSetSource(url, QTextDocument::MarkdownResource);
    QTextCursor whole(document());
    whole.beginEditBlock();
    dressBlocks();
    dressTables();
    whole.endEditBlock();
    fitPictures();
    // Qt's Markdown has no anchors, so it could not go there itself.
    scrollToAnchor(url.fragment());
}

void ManualPage::resizeEvent(QResizeEvent* event) {
    QTextBrowser::resizeEvent(event);
    fitPictures();
}

void ManualPage::dressBlocks() {
    for (auto& [cursor, format] : runsOf(*document())) {
        const QUrl link(format.anchorHref());
        if (link.isRelative() && !link.path().isEmpty() && textOfManualPage(link.path()).isEmpty()) {
            // It leads into the source, which an installed editor does not have.
            format.setAnchor(false);
            format.clearProperty(QTextFormat::AnchorHref);
            format.clearForeground();
            format.setFontUnderline(false);
        }
        if (cursor.blockFormat().headingLevel() > 0) {
            format.setForeground(accentColour);
            format.setAnchor(true);
            format.setAnchorNames({anchorOfHeading(cursor.block().text())});
        }
        cursor.setCharFormat(format);
    }
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
            format.setBackground(palette().alternateBase());
            format.setNonBreakableLines(false);
        } else if (cursor.currentTable() == nullptr) {
            format.setTopMargin(format.headingLevel() > 1 ? 24 : block.textList() != nullptr ? 5 : 10);
            format.setBottomMargin(block.textList() != nullptr ? 5 : 10);
        }
        cursor.setBlockFormat(format);
    }
}

void ManualPage::dressTables() {
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorder(1);
            format.setBorderCollapse(true);
            format.setBorderBrush(palette().button());
            format.setCellSpacing(0);
            format.setCellPadding(6);
            table->setFormat(format);
        }
    }
}

void ManualPage::fitPictures() {
    const int room = std::clamp(viewport()->width() - 2 * pageMargin - 2, 1, widestPicture);
    for (auto& [cursor, format] : runsOf(*document())) {
        if (QTextImageFormat picture = format.toImageFormat(); picture.isValid()) {
            const QImage whole(pathInManual(picture.name()));
            picture.setWidth(std::min(room, whole.width()));
            // The painter would scale it by dropping pixels, which makes the words in a screenshot hard to read.
            document()->addResource(
                QTextDocument::ImageResource, picture.name(),
                whole.scaledToWidth(qRound(picture.width() * devicePixelRatioF()), Qt::SmoothTransformation));
            cursor.setCharFormat(picture);
        }
    }
}

} // namespace chicane
