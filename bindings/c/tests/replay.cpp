// Replays a script, and prints how many events agreed. crates/ffi/tool/README.md has the format.

#include <hitmask.hpp>

#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <sstream>
#include <utility>

namespace {

using namespace hitmask;

/// A line's words, to be taken in turn. Braces evaluate from left to right, and arguments do not.
class Words {
public:
    explicit Words(const std::string& line) : stream_(line) {}

    template <class T> T next() {
        T word{};
        if (!(stream_ >> word)) throw std::runtime_error("a word is missing or malformed");
        return word;
    }
    std::string name() { return next<std::string>(); }
    std::uint64_t whole() { return next<std::uint64_t>(); }
    std::uint32_t code() { return next<std::uint32_t>(); }
    float real() { return static_cast<float>(next<double>()); }
    std::chrono::nanoseconds time() { return std::chrono::nanoseconds(next<std::int64_t>()); }
    Point point() { return {real(), real()}; }
    Wall wall() { return {.id = whole(), .x1 = real(), .y1 = real(), .x2 = real(), .y2 = real()}; }
    bool has_more() const { return !stream_.eof(); }

private:
    std::istringstream stream_;
};

void agree(bool same) {
    if (!same) throw std::runtime_error("the answer differs");
}

class Replay {
public:
    std::size_t events = 0;

    void play(const std::string& line) {
        Words w(line);
        const std::string verb = w.name();
        if (verb == "text") {
            text_ += line.substr(5) + '\n';
        } else if (!prepare(verb, w) && !change_body(verb, w) && !cast_skills(verb, w)) {
            throw std::runtime_error("unknown call");
        }
    }

private:
    bool prepare(const std::string& verb, Words& w) {
        if (verb == "define") {
            const auto kind = static_cast<HitmaskName>(w.code());
            const std::string name = w.name();
            skills_.define(kind, name, w.whole());
        } else if (verb == "load") {
            skills_.load(std::exchange(text_, {}));
        } else if (verb == "cone") {
            const std::string name = w.name();
            const ShapePart cone{
                .kind = HITMASK_SHAPE_SECTOR, .radius = w.real(), .angle_deg = w.real()};
            const Targeting rules{.max_targets = w.code(), .order = HITMASK_ORDER_NEAREST};
            skills_.add_shape(name, cone, rules);
        } else if (verb == "wall") {
            walls_.push_back(w.wall());
        } else if (verb == "map") {
            map_ = Map(walls_);
            zone_.set_map(map_);
        } else if (verb == "door") {
            zone_.add_door(w.wall());
        } else if (verb == "open") {
            zone_.remove_door(w.whole());
        } else if (verb == "history") {
            zone_.keep_history(w.time());
        } else if (verb == "restore") {
            zone_ = Zone::restore(skills_, zone_.save(results_), {.map = &map_});
            for (const Hit& body : zone_.list_bodies(results_)) handles_[body.id] = body.body;
        } else {
            return false;
        }
        return true;
    }

    bool change_body(const std::string& verb, Words& w) {
        if (verb == "insert") {
            Body row{w.whole(), w.whole(), w.real(), w.real(),
                     w.real(),  w.real(),  w.real(), w.real()};
            for (std::uint32_t& group : row.groups) group = w.code();
            for (float& value : row.values) value = w.real();
            handles_[row.id] = zone_.insert(row);
        } else if (verb == "parts") {
            const Handle handle = body(w);
            std::vector<BodyPart> parts;
            while (w.has_more()) parts.push_back({w.real(), w.real(), w.real()});
            zone_.set_parts(handle, parts);
        } else if (verb == "remove") {
            zone_.remove(body(w));
        } else if (verb == "walk") {
            const Handle handle = body(w);
            zone_.walk(handle, w.point());
        } else if (verb == "teleport") {
            const Handle handle = body(w);
            zone_.teleport(handle, w.point());
        } else if (verb == "set") {
            const auto field = static_cast<HitmaskField>(w.code());
            const Handle handle = body(w);
            zone_.set(field, handle, w.real());
        } else if (verb == "layers") {
            const Handle handle = body(w);
            zone_.set_layers(handle, w.whole());
        } else {
            return false;
        }
        return true;
    }

    bool cast_skills(const std::string& verb, Words& w) {
        if (verb == "start") {
            zone_.start(cast(w));
        } else if (verb == "tick") {
            const std::size_t count = zone_.tick(w.time(), results_).size();
            agree(count == w.whole());
        } else if (verb == "event") {
            const Event& e = results_.events()[w.whole()];
            agree(e.kind == w.code() && skills_.describe(e.skill).name == w.name());
            for (const auto n : {e.tag, e.time_ns, e.rewind_ns, e.id, e.wall})
                agree(n == w.whole());
            for (const auto n : {e.copy, e.hop, e.reason}) agree(n == w.code());
            agree(e.distance == w.next<double>());
            for (const float n : {e.x, e.y, e.at_x, e.at_y}) agree(n == w.real());
            events++;
        } else if (verb == "ask") {
            asked_.push_back(cast(w));
        } else if (verb == "query") {
            zone_.query(std::exchange(asked_, {}), results_);
        } else if (verb == "hits") {
            for (const Hit& hit : results_.hits()[w.whole()]) {
                agree(w.has_more() && hit.id == w.whole());
            }
            agree(!w.has_more());
        } else {
            return false;
        }
        return true;
    }

    Handle body(Words& w) const { return handles_.at(w.whole()); }

    Cast cast(Words& w) const {
        Cast c{.skill = skills_.find(w.name())};
        c.tag = w.whole();
        c.seed = c.tag;
        c.time_ns = w.whole();
        c.rewind_ns = w.whole();
        const std::uint32_t given = w.code();
        const auto only_if = [given](std::uint32_t flag, auto value) {
            return given & flag ? std::optional(value) : std::nullopt;
        };
        c.x = w.real();
        c.y = w.real();
        c.facing_deg = only_if(HITMASK_GIVEN_FACING_DEG, w.real());
        c.aim_x = only_if(HITMASK_GIVEN_AIM, w.real());
        c.aim_y = only_if(HITMASK_GIVEN_AIM, w.real());
        c.caster = body(w);
        c.target = body(w);
        c.any_of = only_if(HITMASK_GIVEN_ANY_OF, w.whole());
        c.all_of = w.whole();
        c.none_of = w.whole();
        return c;
    }

    Skills skills_;
    Zone zone_{skills_};
    Results results_;
    std::vector<Wall> walls_;
    Map map_{walls_};
    std::string text_;
    std::vector<Cast> asked_;
    std::map<std::uint64_t, Handle> handles_{{0, 0}};
};

} // namespace

int main(int argc, char** argv) {
    std::string line;
    try {
        std::ifstream script(argc == 2 ? argv[1] : "");
        if (!script) throw std::runtime_error("usage: replay SCRIPT");
        Replay replay;
        while (std::getline(script, line)) replay.play(line);
        std::cout << replay.events << " events\n";
    } catch (const std::exception& error) {
        std::cerr << error.what() << ": " << line << '\n';
        return 1;
    }
}
