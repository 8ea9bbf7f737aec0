//! An HTTPS proxy on loopback that answers for Discord, so that a bot with no `CATSPAW_DISCORD_API`
//! can be tested. It connects to nothing but the stand-in.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tokio::io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::PrivateKeyDer;
use tokio_util::task::AbortOnDropHandle;

pub struct TlsProxy {
    /// For `HTTPS_PROXY`.
    pub url: String,
    /// For `SSL_CERT_FILE`.
    pub certificate: PathBuf,
    _listener: AbortOnDropHandle<()>,
}

impl TlsProxy {
    /// Makes a certificate, and writes it in `folder`.
    pub async fn start(stand_in: SocketAddr, folder: &Path) -> Self {
        let identity = rcgen::generate_simple_self_signed(["discord.com".to_owned()]).unwrap();
        let certificate = folder.join("stand-in.pem");
        std::fs::write(&certificate, identity.cert.pem()).unwrap();
        let key = PrivateKeyDer::Pkcs8(identity.signing_key.serialize_der().into());
        #[expect(
            deprecated,
            reason = "it is the provider that the bot itself is built with"
        )]
        let builder = ServerConfig::builder_with_provider(Arc::new(ring::default_provider()));
        let config = builder
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![identity.cert.der().clone()], key);
        let acceptor = TlsAcceptor::from(Arc::new(config.unwrap()));

        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
        let url = format!("http://{}", socket.local_addr().unwrap());
        let listener = tokio::spawn(async move {
            while let Ok((client, _)) = socket.accept().await {
                tokio::spawn(tunnel(client, acceptor.clone(), stand_in));
            }
        });
        Self {
            url,
            certificate,
            _listener: AbortOnDropHandle::new(listener),
        }
    }
}

async fn tunnel(mut client: TcpStream, tls: TlsAcceptor, stand_in: SocketAddr) -> io::Result<()> {
    client.set_nodelay(true)?;
    let mut request = Vec::new();
    while !request.ends_with(b"\r\n\r\n") {
        request.push(client.read_u8().await?);
    }
    if !request.starts_with(b"CONNECT discord.com:443 ") {
        return client.write_all(b"HTTP/1.1 403 Forbidden\r\n\r\n").await;
    }
    client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
    let mut client = tls.accept(client).await?;
    let mut discord = TcpStream::connect(stand_in).await?;
    discord.set_nodelay(true)?;
    copy_bidirectional(&mut client, &mut discord).await?;
    Ok(())
}
