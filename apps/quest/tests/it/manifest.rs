#[test]
fn the_manifest_names_the_library_that_is_built() {
    let library = env!("CARGO_PKG_NAME").replace('-', "_");
    let entry = format!(r#"android:name="android.app.lib_name" android:value="{library}""#);
    assert!(include_str!("../../AndroidManifest.xml").contains(&entry));
}
