// hitmask for C++20: owners, spans and exceptions over hitmask.h, which documents the rows, the
// codes and what each call does.
//
// - A call that fails throws `Error`, and has changed nothing unless its status is BAD_ROWS.
// - An `Answer` or `Lists` stays valid for as long as you keep it.
// - Calls on one zone may run at once if all are const, each thread with its own `Results`.
#pragma once

#if __cplusplus < 202002L && (!defined(_MSVC_LANG) || _MSVC_LANG < 202002L)
#error "hitmask.hpp needs C++20; hitmask.h works with earlier standards"
#endif

#include "hitmask/zone.hpp"
