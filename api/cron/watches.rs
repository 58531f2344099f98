fn main() -> Result<(), shared::runtime::Error> {
    shared::runtime::function(&shared::routes::WATCHES)
}
