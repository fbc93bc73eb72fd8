// What all objects share.
#pragma once

#include "error.hpp"

namespace hitmask {

namespace detail {

template <class Object, HitmaskStatus (*Free)(Object*)> class Owner {
public:
    /// The object, for calls of hitmask.h. After a move it is null, which they all refuse.
    [[nodiscard]] Object* get() noexcept { return object_.get(); }
    [[nodiscard]] const Object* get() const noexcept { return object_.get(); }

protected:
    template <class Make, class... Arguments> explicit Owner(Make make, Arguments... arguments) {
        Object* made = nullptr;
        check(make(arguments..., &made));
        object_.reset(made);
    }

private:
    struct Deleter {
        void operator()(Object* object) const noexcept { Free(object); }
    };
    std::unique_ptr<Object, Deleter> object_;
};

} // namespace detail

} // namespace hitmask
