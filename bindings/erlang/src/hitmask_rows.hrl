%% The fields of the C interface's rows.
-define(U32, 32/native).
-define(U64, 64/native).
-define(F32, 32/float-native).
-define(F64, 64/float-native).
