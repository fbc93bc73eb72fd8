//! A refused skill file names only remedies that a caller of the C interface has.

use hitmask_ffi::Skills;
use hitmask_ffi::codes::Load;

#[test]
fn no_remedy_names_a_method_of_rust() {
    let csv = Load::Csv as u32;
    let files: [(&[u8], u32, &str); 11] = [
        (b"# \xE9\n", 0, "save it as UTF-8"),
        (b"a = { shape = 'circle', radius = 1, damage = 5 }", 0, "flag IGNORE_OTHER_KEYS"),
        (b"skill,shape,radius,damage\na,circle,1,5", csv, "flag IGNORE_OTHER_KEYS"),
        (b"skill;shape;radius\na;circle;1.200", csv, "flag DECIMAL_COMMA"),
        (b"skill;shape;radius\na;circle;1.200", csv, "flag DECIMAL_POINT"),
        (b"skill,shape,radius\n// a,circle,1", csv, "delete the row"),
        (b"skill,shape,raduis\na,circle,1", csv, "Then rename it. If not"),
        (b"shape,radius\ncircle,1", csv, "rename the one that serves"),
        (b"#,shape,radius\n1,circle,1", csv | Load::IgnoreOtherKeys as u32, "rename the column if"),
        (b"a,b\n1,2", csv, "begin with a line of column names"),
        (b"skill,shape,radius,length,above\na,circle,1,0,0", csv, "empty the cells"),
    ];
    for (file, flags, remedy) in files {
        let message = Skills::default().load(file, flags).unwrap_err().to_string();
        assert!(message.contains(remedy) && !message.contains("SkillFile"), "{remedy}: {message}");
    }
}
