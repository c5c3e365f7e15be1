//! The MCP server, on standard input and output. The vault is opened by the first call that needs it.

mod catalog;
mod relay;
mod request;
mod tools;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, InitializeResult,
    ListResourcesResult, ListToolsResult, PaginatedRequestParams, ReadResourceRequestParams, ReadResourceResponse,
    ReadResourceResult, Resource, ResourceContents, ServerCapabilities,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use rosemary_memory::internal::client::Gate;
use rosemary_memory::{ErrorCode, Result};
use serde_json::Value;

use crate::mem0::invalid;
use crate::work::{self, Requests, blocking, internal};
use catalog::{INSTRUCTIONS, Tool};
use request::Request;

pub use relay::relay_mcp;

const LARGEST_MESSAGE: usize = 1 << 20;
const PINNED: &str = "rosemary://memories/pinned";
const JSON: &str = "application/json";

struct Handler {
    gate: Gate,
    client: Option<String>,
    requests: Requests,
}

/// Serves the named client, or the vault's only one, until the input ends or `stop` is ready.
pub fn serve_mcp(gate: Gate, client: Option<String>, stop: impl Future<Output = ()>) -> Result<()> {
    let (handler, runtime) = (Handler { gate, client, requests: Requests::new() }, work::runtime()?);
    let serve = async {
        let (input, output) = rmcp::transport::stdio();
        match handler.serve(AsyncRwTransport::new_server(input, output).with_max_line_length(LARGEST_MESSAGE)).await {
            Ok(running) => running.waiting().await.map(drop).map_err(internal),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(invalid(format!("The other program did not start an MCP session: {error}."))),
        }
    };
    let served = runtime.block_on(async {
        tokio::select! { served = serve => served, () = stop => Ok(()) }
    });
    // A thread that waits for standard input cannot be stopped.
    runtime.shutdown_background();
    served
}

impl Handler {
    async fn answer(&self, request: Request) -> Result<Value> {
        let _served = self.requests.enter()?;
        let (gate, client) = (self.gate.clone(), self.client.clone());
        match blocking(move || request::admit(&gate, client)).await {
            Ok(session) => request.answer(session).await,
            Err(locked) if locked.code == ErrorCode::Locked => {
                let (gate, client) = (self.gate.clone(), self.client.clone());
                blocking(move || relay::forward(&gate, client, &request, locked)).await
            }
            Err(refusal) => Err(refusal),
        }
    }
}

type Answer<T> = std::result::Result<T, ErrorData>;

impl ServerHandler for Handler {
    fn get_info(&self) -> InitializeResult {
        InitializeResult::new(ServerCapabilities::builder().enable_tools().enable_resources().build())
            .with_server_info(Implementation::new("rosemary", env!("CARGO_PKG_VERSION")).with_title("Rosemary"))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Answer<ListToolsResult> {
        Ok(ListToolsResult::with_all_items(Tool::ALL.map(Tool::describe).into()))
    }

    /// A refusal is the tool's result, and no error of the protocol, so that the assistant reads it.
    async fn call_tool(&self, call: CallToolRequestParams, _: RequestContext<RoleServer>) -> Answer<CallToolResponse> {
        request::tool_named(&call.name).map_err(|error| ErrorData::invalid_params(error.message, None))?;
        let request = Request::Tool { name: call.name.to_string(), arguments: call.arguments.unwrap_or_default() };
        let result = match self.answer(request).await {
            Ok(value) => CallToolResult::structured(value),
            Err(error) => CallToolResult::error(vec![ContentBlock::text(error.message)]),
        };
        Ok(result.into())
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Answer<ListResourcesResult> {
        let pinned = Resource::new(PINNED, "pinned_memories")
            .with_title("Pinned memories")
            .with_description("What the user wants every assistant to know, in every conversation.")
            .with_mime_type(JSON);
        Ok(ListResourcesResult::with_all_items(vec![pinned]))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Answer<ReadResourceResponse> {
        if request.uri != PINNED {
            return Err(ErrorData::resource_not_found(format!("Rosemary's one resource is {PINNED}."), None));
        }
        let pinned = self.answer(Request::Pinned).await;
        let pinned = pinned.map_err(|error| ErrorData::internal_error(error.message, None))?.to_string();
        Ok(ReadResourceResult::new(vec![ResourceContents::text(pinned, PINNED).with_mime_type(JSON)]).into())
    }
}
