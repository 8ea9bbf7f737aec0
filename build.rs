use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

fn main() {
    // `sqlx::migrate!` embeds the folder, and cargo cannot see that by itself.
    println!("cargo::rerun-if-changed=migrations");

    // A stored button is good only for a program that would read it as it was meant. Its version
    // comes from the source, so that nobody has to remember to change it.
    println!("cargo::rerun-if-changed=src");
    let mut hasher = DefaultHasher::new();
    hash_stored_types(Path::new("src"), &mut hasher);
    println!("cargo::rustc-env=BUTTON_VERSION={}", hasher.finish() >> 33);
}

fn hash_stored_types(path: &Path, hasher: &mut DefaultHasher) {
    if let Ok(folder) = fs::read_dir(path) {
        let mut inside: Vec<_> = folder.flatten().map(|entry| entry.path()).collect();
        inside.sort();
        for path in inside {
            hash_stored_types(&path, hasher);
        }
    } else if let Ok(source) = fs::read_to_string(path)
        && source.contains("Deserialize")
    {
        source.hash(hasher);
    }
}
