#pragma once

#include "core/geometry/copy_on_write.h"
#include "core/model/objects/chain.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

namespace chicane {

/// Objects in the order of their ids, in pages that copies share. A file may hold an id twice, so this can too.
template <typename Object>
class ObjectTable {
    using Page = std::vector<Object>;
    using Pages = std::vector<std::shared_ptr<Page>>;
    static constexpr std::size_t pageSize = 32;

public:
    static constexpr auto category = Object::category;

    class Iterator {
    public:
        using value_type = Object;
        using difference_type = std::ptrdiff_t;

        typename Pages::const_iterator page;
        std::size_t index = 0;

        const Object& operator*() const { return (**page)[index]; }
        const Object* operator->() const { return &**this; }
        bool operator==(const Iterator&) const = default;

        Iterator& operator++() {
            if (++index == (*page)->size()) {
                ++page;
                index = 0;
            }
            return *this;
        }

        Iterator operator++(int) {
            const Iterator before = *this;
            ++*this;
            return before;
        }
    };

    ObjectTable() = default;

    explicit ObjectTable(std::vector<Object> objects) : m_size(objects.size()) {
        std::ranges::stable_sort(objects, {}, &Object::id);
        Pages& pages = owned(m_pages);
        for (Object& object : objects) {
            if (pages.empty() || pages.back()->size() == pageSize) {
                pages.push_back(std::make_shared<Page>());
            }
            identify(object);
            pages.back()->push_back(std::move(object));
        }
    }

    Iterator begin() const { return m_pages ? Iterator{m_pages->begin()} : Iterator{}; }
    Iterator end() const { return m_pages ? Iterator{m_pages->end()} : Iterator{}; }
    std::size_t size() const { return m_pages ? m_size : 0; }
    bool empty() const { return size() == 0; }

    /// Null if there is none. The pointer lasts until this table changes.
    const Object* find(const std::string& id) const {
        if (empty()) {
            return nullptr;
        }
        const Page& page = *(*m_pages)[pageFor(id)];
        const auto found = std::ranges::lower_bound(page, id, {}, &Object::id);
        return found != page.end() && found->id == id ? &*found : nullptr;
    }

    /// Replaces the object of the same id, or adds it.
    void put(Object object) {
        identify(object);
        if (empty()) {
            owned(m_pages).push_back(std::make_shared<Page>(1, std::move(object)));
            m_size = 1;
            return;
        }
        const std::size_t index = pageFor(object.id);
        Pages& pages = owned(m_pages);
        Page& page = owned(pages[index]);
        const auto place = std::ranges::lower_bound(page, object.id, {}, &Object::id);
        if (place != page.end() && place->id == object.id) {
            *place = std::move(object);
            return;
        }
        page.insert(place, std::move(object));
        ++m_size;
        if (page.size() == 2 * pageSize) {
            pages.insert(pages.begin() + index + 1, std::make_shared<Page>(page.begin() + pageSize, page.end()));
            page.resize(pageSize);
        }
    }

    void erase(const std::string& id) {
        if (find(id) == nullptr) {
            return;
        }
        const std::size_t index = pageFor(id);
        Pages& pages = owned(m_pages);
        Page& page = owned(pages[index]);
        page.erase(std::ranges::lower_bound(page, id, {}, &Object::id));
        --m_size;
        if (page.empty()) {
            pages.erase(pages.begin() + index);
        }
    }

    /// Visits each object that is in one table and not, exactly so, in the other. Shared pages are skipped.
    template <typename Visit>
    void forEachDifference(const ObjectTable& other, Visit&& visit) const {
        if (m_pages == other.m_pages) {
            return;
        }
        Iterator ours = begin();
        Iterator theirs = other.begin();
        while (ours != end() || theirs != other.end()) {
            if (theirs == other.end() || (ours != end() && ours->id < theirs->id)) {
                visit(*ours++);
            } else if (ours == end() || theirs->id < ours->id) {
                visit(*theirs++);
            } else if (&*ours == &*theirs) {
                ours = {std::next(ours.page)};
                theirs = {std::next(theirs.page)};
            } else {
                if (*ours != *theirs) {
                    visit(*ours);
                    visit(*theirs);
                }
                ++ours;
                ++theirs;
            }
        }
    }

    bool operator==(const ObjectTable& other) const {
        bool same = size() == other.size();
        if (same) {
            forEachDifference(other, [&](const Object&) { same = false; });
        }
        return same;
    }

private:
    /// So every point of a track has an id, whichever edit or reader made it.
    static void identify([[maybe_unused]] Object& object) {
        if constexpr (Chain<Object>) {
            identifyPoints(object.points);
        }
    }

    std::size_t pageFor(const std::string& id) const {
        const auto endsBefore = [&](const std::shared_ptr<Page>& page) { return page->back().id < id; };
        const auto found = std::ranges::partition_point(*m_pages, endsBefore);
        return std::min<std::size_t>(found - m_pages->begin(), m_pages->size() - 1);
    }

    /// Shared too, so that an undo step pays nothing for a table that it leaves alone. It may be null.
    std::shared_ptr<Pages> m_pages;
    std::size_t m_size = 0;
};

} // namespace chicane
