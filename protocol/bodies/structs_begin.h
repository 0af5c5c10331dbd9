/* Between this file and structs_end.h, the rows of a record become the members of a struct. */
/* clang-format off */
/* What is left out is NULL, zero or an Optional that is not set. See FieldKind in schema.h. */
#define RECORD(Type, layout, ...)                 typedef struct { __VA_ARGS__ } Type;
#define NUMBER(Type, member, presence, limit)     uint32_t member;
#define MAYBE_NUMBER(Type, member, limit)         Optional member;
#define MAYBE_NUMBER_AS(key, Type, member, limit) Optional member;
#define DATE(Type, member)                        Date member;
#define REAL(Type, member)                        double member;
#define FLAG(Type, member, presence)              bool member;
#define MAYBE_FLAG(Type, member)                  Optional member;
#define WORD(Type, member, names)                 uint32_t member; /* an index into `names` */
#define WORDS(Type, member, names)                Optional member; /* a bit for each of `names` */
#define TEXT(Type, member, presence, limit)       const char *member;
#define BYTES(Type, member, limit)                const uint8_t *member; uint32_t member##_count;
#define LIST(Type, member, Item, limit)           const Item *member; uint32_t member##_count;
#define MAYBE_LIST(Type, member, Item, limit)     LIST(Type, member, Item, limit)
#define NUMBERS(Type, member, limit)              LIST(Type, member, uint32_t, limit)
#define NESTED(Type, member, presence, Inner)     Inner member;
#define MAYBE_NESTED(Type, member, Inner)         const Inner *member;
#define FLATTENED(Inner, member, fields)          Inner member;
/* clang-format on */
