#include "widgets/keys/command_search.h"

#include <QLineEdit>
#include <QVBoxLayout>

namespace chicane {

CommandSearch::CommandSearch(const CommandSet& commands, QWidget* parent) : QDialog(parent) {
    setWindowTitle("Search the Commands");
    resize(520, 360);
    auto* search = new QLineEdit;
    m_list = new CommandList(commands, *search, CommandList::Shows::OnlyEnabled);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(search);
    layout->addWidget(m_list);
    const auto choose = [this] {
        if (m_list->current() != nullptr) {
            accept();
        }
    };
    connect(search, &QLineEdit::returnPressed, this, choose);
    connect(m_list, &QTreeWidget::itemClicked, this, choose);
}

} // namespace chicane
